// Writes go out one at a time, in the order in which they were made.

const OFFLINE = "The studio cannot be reached, so this was not saved. Check your connection, then try again.";
const SIGNED_OUT = "You have been signed out, so this was not saved. Sign in from another tab, then try again.";

// A page for customers has one message of its own in place of these.
const { trouble } = document.body.dataset;

export class Refusal extends Error {
  /** `stored` is what someone else saved first, when that is the cause. */
  constructor(message, stored) {
    super(message);
    this.stored = stored;
  }
}

let queue = Promise.resolve();

export const settled = () => queue;

/** Resolves to the server's answer, or rejects with a `Refusal`. */
export function post(url, values = {}) {
  const sent = queue.then(() => send(url, values));
  queue = sent.catch(() => {});
  return sent;
}

/** As `post`, for a question that writes nothing, and so need not wait its turn. */
export async function send(url, values) {
  const response = await fetch(url, {
    method: "POST",
    body: values instanceof FormData ? values : new URLSearchParams(values),
    headers: { Accept: "application/json", "X-CSRFToken": csrfToken() },
    redirect: "manual",
  }).catch(() => {
    throw new Refusal(trouble ?? OFFLINE);
  });
  if (response.type === "opaqueredirect") throw new Refusal(SIGNED_OUT);
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(answer.error ?? trouble ?? explain(response.status), answer.stored);
  return answer;
}

// From the cookie, which a sign-in in another tab renews.
function csrfToken() {
  const cookie = document.cookie.split("; ").find((pair) => pair.startsWith("csrftoken="));
  return cookie?.split("=")[1] ?? "";
}

function explain(status) {
  if (status === 403) return "You may look at this domain, but not change it. Ask its owner to make you an editor.";
  if (status === 404) return "This has been deleted in the meantime. Reload the page to see what is there now.";
  if (status === 400 || status === 413) return "That is more than the studio takes at once. Send it in smaller parts.";
  return "Something went wrong in the studio, so this was not saved. Try again.";
}
