# The same course with conda, mamba or micromamba, and on Binder. Create it from this folder.
name: mnc
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - autograd>=1.8
  - click>=8.2
  - folium>=0.19
  - python-igraph>=1.0
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbformat>=5.10
  - nbval=0.11
  - networkx>=3.4
  - numba>=0.61
  - numpy>=2.2
  - pandas>=3.0
  - pillow>=11
  - pooch>=1.8
  - psutil>=6
  - requests>=2.32
  - scikit-learn>=1.6
  - scipy>=1.15
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - umap-learn>=0.5.9
  - pip
  - pip:
      - -e .[test]
