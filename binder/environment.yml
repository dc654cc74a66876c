# The one definition of the environment: Binder and ./navlab both install this file.
name: navlab
channels:
  - conda-forge
dependencies:
  - python=3.13
  - openjdk=17
  - maven=3.9
  - ijava=1.4.0
  - jupyterlab=4
  - nbconvert-core=7
  - jupyterlab_widgets=3
  - nbgitpuller=1
  - latex2mathml=3
  - git
