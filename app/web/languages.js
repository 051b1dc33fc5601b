// Leaves only real language tags in `navigator`, before Flutter reads them.

function isLanguageTag(tag) {
  try {
    return Boolean(new Intl.Locale(tag));
  } catch {
    return false;
  }
}

// Under the C locale WebKit's language is "C", and Flutter stops at any that `Intl.Locale` refuses.
if (!navigator.languages.every(isLanguageTag)) {
  const valid = navigator.languages.filter(isLanguageTag);
  const languages = valid.length ? valid : ["en"];
  Object.defineProperties(navigator, { languages: { value: languages }, language: { value: languages[0] } });
}
