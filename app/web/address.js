// The app's route lives after the #, so that reload, links and the Back button all work.

export const route = () => location.hash.slice(1) || "/";

// `history.back()` takes effect later, so each change waits for the one before.
let turn = Promise.resolve();
let endOwnStep = null;

const inTurn = (change) => void (turn = turn.then(change));

export const services = {
  pushRoute: (next) => inTurn(() => history.pushState(null, "", `#${next}`)),
  replaceRoute: (next) => inTurn(() => history.replaceState(history.state, "", `#${next}`)),
  goTo: (address) => location.assign(address),
  goBack: () =>
    inTurn(
      () =>
        new Promise((resolve) => {
          endOwnStep = resolve;
          history.back();
        }),
    ),
};

export function onChange(callback) {
  addEventListener("popstate", (event) => {
    // Flutter would answer by rewriting the history to suit its own, unused, router.
    event.stopImmediatePropagation();
    if (endOwnStep) endOwnStep();
    else callback(route());
    endOwnStep = null;
  });
}
