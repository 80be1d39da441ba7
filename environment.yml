# conda env create -f environment.yml && conda activate hanoi-edu && hanoi-edu start
# The tests run in the same environment: python -m pytest -n logical
name: hanoi-edu
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - babel>=2.14
  - chardet>=7.2
  - filelock>=3.13
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8.6
  - jupyter_server>=2.16
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - matplotlib-base>=3.8 # plain matplotlib would bring Qt along
  - mistune>=3
  - nbclient>=0.10
  - nbconvert-core>=7.16 # and plain nbconvert would bring pandoc
  - nbformat>=5.10
  - openpyxl>=3.1
  - psutil>=5.9
  - pygments>=2.17
  - pyzmq>=25
  - tqdm>=4.66
  # For the tests. Those of nbgrader skip: it would add a teacher's menus to a learner's JupyterLab.
  - hatchling>=1.27
  - hypothesis>=6.100
  - jupytext>=1.16
  - nbclassic>=1.3
  - nbval>=0.11
  - notebook>=7.2
  - pytest>=8
  - pytest-xdist>=3.8
  - pyyaml>=6
  - uv>=0.5
  - pip
  - pip:
      - axe-playwright-python>=0.1.5
      - jupyterlab-language-pack-zh-CN
      - playwright>=1.45
      - .
