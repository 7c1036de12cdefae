// anywidget imports this anew for every picture, and a browser never lets go of a module.
// So it is tiny, and imports the real script once for the whole page.
const modules = (globalThis.cs229nbModules ??= new Map());

export default {
  async render(context) {
    const script = context.model.get("script");
    if (!modules.has(script)) {
      modules.set(script, import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
    }
    return (await modules.get(script)).render(context);
  },
};
