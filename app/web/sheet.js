// A small HTML sheet over the app, for what a browser allows only to a real button or field.

const TEXTS = {
  en: {
    pick: ["Bones needs one more tap to open your files.", "Choose a file"],
    photo: ["Bones needs one more tap to open the camera.", "Take a photo"],
    share: ["It is ready to share.", "Share it"],
    save: ["The file is ready. Choose “Save to Files” to keep it.", "Save the file"],
    copy: ["It is ready to copy.", "Copy it"],
    install: ["Bones is ready to install.", "Install it"],
    paste: ["Paste the backup that you copied.", "Open it"],
    picture: ["Touch and hold the picture to save or share it."],
    leave: [
      "Open in your browser. Inside this app, Bones can’t keep your matches or your seat. Choose “Open in browser” in the app’s menu, or copy the link.",
      "Copy the link",
      "Stay here anyway",
    ],
    copied: ["Copied. Paste it into Safari or Chrome, or into Bones under “Open a link”.", "Copy the link", "Stay here anyway"],
    close: "Close",
  },
  es: {
    pick: ["Bones necesita un toque más para abrir tus archivos.", "Elegir un archivo"],
    photo: ["Bones necesita un toque más para abrir la cámara.", "Tomar una foto"],
    share: ["Está listo para compartir.", "Compartirlo"],
    save: ["El archivo está listo. Elige «Guardar en Archivos» para conservarlo.", "Guardar el archivo"],
    copy: ["Está listo para copiar.", "Copiarlo"],
    install: ["Bones está listo para instalarse.", "Instalarlo"],
    paste: ["Pega la copia de seguridad que copiaste.", "Abrirla"],
    picture: ["Mantén pulsada la imagen para guardarla o compartirla."],
    leave: [
      "Ábrelo en tu navegador. Dentro de esta aplicación, Bones no puede guardar tus partidas ni tu asiento. Elige «Abrir en el navegador» en su menú, o copia el enlace.",
      "Copiar el enlace",
      "Seguir aquí de todos modos",
    ],
    copied: ["Copiado. Pégalo en Safari o Chrome, o en Bones, en «Abrir un enlace».", "Copiar el enlace", "Seguir aquí de todos modos"],
    close: "Cerrar",
  },
};

const STYLE = `
  #sheet {
    margin: auto auto 0; box-sizing: border-box; width: 100%; max-width: 640px; padding: 20px 16px 24px; border: 0;
    border-radius: 28px 28px 0 0; background: var(--card); color: var(--ink); font: 20px Roboto, system-ui, sans-serif;
  }
  #sheet::backdrop { background: #0009; }
  #sheet p { margin: 0; }
  #sheet :is(button, textarea, img) { display: block; box-sizing: border-box; width: 100%; margin-top: 12px; font: inherit; }
  #sheet button { min-height: 52px; border: 1px solid var(--dim); border-radius: 16px; background: none; color: inherit; }
  #sheet button.main { border: 0; background: #ffc24b; color: #14130c; }
  #sheet textarea { height: 6em; -webkit-user-select: text; user-select: text; }
  #sheet img { max-height: 55vh; object-fit: contain; }
`;

export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Resolves to what `action` gives, or to "cancelled". The action runs inside the tap's own event.
export function showSheet(kind, { action, content }) {
  const texts = TEXTS[document.documentElement.lang] ?? TEXTS.en;
  const [text, label, closeLabel = texts.close] = texts[kind];
  document.getElementById("sheet")?.close();
  const sheet = create("dialog", { id: "sheet", ariaLabel: text });
  const main = label && create("button", { textContent: label, className: "main" });
  const close = create("button", { textContent: closeLabel, onclick: () => sheet.close() });
  const parts = [create("style", { textContent: STYLE }), create("p", { textContent: text }), content, main, close];
  sheet.append(...parts.filter(Boolean));
  document.body.append(sheet);
  sheet.showModal();
  return new Promise((resolve) => {
    sheet.onclose = () => {
      sheet.remove();
      resolve("cancelled");
    };
    if (!main) return;
    main.onclick = () => {
      sheet.close();
      resolve(action());
    };
  });
}

// A tap reaches Python in its worker and comes back later, when the browser may no longer count it.
// If the browser refuses the async function `action` for that reason, the sheet asks for one more tap.
export async function withTap(kind, action) {
  try {
    return await action();
  } catch (error) {
    if (error.name !== "NotAllowedError") throw error;
    return showSheet(kind, { action });
  }
}
