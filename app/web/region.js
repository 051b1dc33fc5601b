// How the device writes times and numbers, for `app/device/region.py`.

import "./languages.js";

export const region = {
  // With no locale named, a browser may heed the system's own 24 hour switch.
  twelve_hour_clock: new Intl.DateTimeFormat(undefined, { hour: "numeric" }).resolvedOptions().hour12,
  // The default locale can be a whole continent's, such as es-419, where this one names the country.
  decimal_mark: (1.5).toLocaleString(navigator.language)[1],
};
