// JupyterLab, Notebook 7 and JupyterLite load this script, and then ask it for the module that
// package.json names. The modules import nothing from JupyterLab, so there is nothing to build.
{
  const here = document.currentScript.src;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["hanoi-edu"] = {
    init() {},
    async get(name) {
      const { default: plugin } = await import(new URL(name, here));
      return () => ({ __esModule: true, default: plugin });
    },
  };
}
