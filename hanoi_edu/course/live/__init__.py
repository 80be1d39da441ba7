"""The course as a static site on which the lessons run, built on JupyterLite and Pyodide."""
