import { byId } from "../site/page.js";

const docs = byId("api-docs");
// The copy button sits inside each operation's own button, where a screen reader cannot reach it.
const withoutExtras = () => ({ components: { CopyToClipboardBtn: () => null, InfoContainer: () => null } });

SwaggerUIBundle({
  domNode: docs,
  url: docs.dataset.schema,
  plugins: [withoutExtras],
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  validatorUrl: null,
});
