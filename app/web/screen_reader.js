// Flutter builds its accessibility tree only after its hidden button is pressed.

const LABELS = { en: "Use with a screen reader", es: "Usar con lector de pantalla" };

// On a computer this click is enough. On a phone or tablet Flutter heeds only a screen reader's own press,
// so the others there keep its usual text input, and are spared the tree's cost at each tap.
export function offer() {
  const button = document.querySelector("flt-semantics-placeholder");
  button?.setAttribute("aria-label", LABELS[document.documentElement.lang] ?? LABELS.en);
  button?.click();
}
