// Puts Swagger UI in place of the plain list of addresses.
const site = new URL("..", document.currentScript.src).href;
const explorer = document.getElementById("explorer");

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();

// Swagger UI gives its copy buttons no name, and a keyboard no way to scroll an answer.
new MutationObserver(() => {
  for (const button of explorer.querySelectorAll(".copy-to-clipboard button")) button.ariaLabel = "Copy";
  for (const text of explorer.querySelectorAll("pre")) text.tabIndex = 0;
}).observe(explorer, { childList: true, subtree: true });

fetch(`${site}openapi.json`).then(async (reply) => {
  SwaggerUIBundle({
    domNode: explorer,
    // Only the browser knows a proxy's path prefix.
    spec: { ...(await reply.json()), servers: [{ url: site.slice(0, -1) }] },
    tryItOutEnabled: true,
    defaultModelRendering: "model",
    defaultModelExpandDepth: 2,
    defaultModelsExpandDepth: -1,
    syntaxHighlight: false, // it would hang on an answer of megabytes
    validatorUrl: null, // another host
    onComplete: () => (document.getElementById("addresses").hidden = true),
  });
});
