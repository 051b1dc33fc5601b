// How the device writes times and numbers, for `app/device/region.py`.

export const region = {
  // With no locale named, a browser may heed the system's own 24 hour switch.
  twelve_hour_clock: new Intl.DateTimeFormat(undefined, { hour: "numeric" }).resolvedOptions().hour12,
  // The default locale can be a whole continent's, such as es-419, where this one names the country.
  decimal_mark: (1.5).toLocaleString(Intl.NumberFormat.supportedLocalesOf(tag()))[1],
};

// Under the C locale, a browser's language is no valid tag.
function tag() {
  return navigator.language.match(/^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-\d{3})?(?![a-z])/i)?.[0] ?? [];
}
