// A Python with no notebook, for housekeeping.py, or for the module that the worker is named after.
// It answers each message on that message's port.
import { loadPyodide } from "../app/python/pyodide.mjs";

const WANTED = ["hanoi-edu", "babel", "chardet", "pygments", "bytecode"]; // a site may lack the last

const starting = loadPyodide().then(async (python) => {
  await python.loadPackage(WANTED.filter((name) => name in python.lockfile.packages));
  python.pyimport("hanoi_edu.course.live.site_course").follow_site_course();
  return python.pyimport(`hanoi_edu.course.live.${self.name || "housekeeping"}`);
});

self.onmessage = async ({ data, ports: [port] }) => {
  try {
    const { serve } = await starting;
    port.postMessage(data ? serve(data) : "{}");
  } catch (error) {
    port.postMessage(JSON.stringify({ error: String(error).trim().split("\n").pop() }));
  }
};
