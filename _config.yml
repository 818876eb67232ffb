title: Margins, Mixtures and Priors
author: the book's contributors
copyright: "2026"
logo: chapters/logo.svg
only_build_toc_files: true
exclude_patterns: [_build, ".*", "**/.ipynb_checkpoints"]

# Set the address of your repository on GitHub to switch on the repository, issue and Binder buttons.
repository:
  url: ""
  branch: main

execute:
  execute_notebooks: force
  timeout: 600
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

html:
  favicon: chapters/logo.svg
  extra_footer: Text and figures are under CC BY 4.0, and code is under the MIT licence. Data keep their own terms.

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, sphinx-mathjax-offline, pslib.book.extension]
  recursive_update: true
  config:
    language: en
    myst_heading_anchors: 3
    nb_execution_show_tb: true  # a failing cell is then a warning with its cause, and warnings fail the build
    nb_merge_streams: true
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    autodoc_member_order: bysource
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    autodoc_class_signature: mixed
    toc_object_entries: false
    html_context: {default_mode: auto}
    html_use_index: false
    html_domain_indices: false
    html_theme_options:
      navbar_persistent: []  # the default shows the search box twice and leaves the phone menu dead
      logo: {alt_text: Home}
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
