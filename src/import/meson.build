tool_sources += files(
  'oaml_fades.c',
  'oaml_flow.c',
  'oaml_groups.c',
  'oaml_joins.c',
  'oaml_names.c',
  'oaml_read.c',
  'oaml_write.c',
  'output.c',
  'xml.c',
)
tool_dependencies += dependency('expat')
