core_sources += files(
  'braces.c',
  'confine.c',
  'document.c',
  'find.c',
  'ini_lines.c',
  'items.c',
  'listing.c',
  'quantity.c',
  'quotes.c',
  'search.c',
  'source.c',
  'statements.c',
  'stranger.c',
  'table.c',
  'text.c',
  'tree.c',
)

if get_option('lgpl')
  core_sources += files('cfg.c', 'cfg_text.c', 'cfg_tokens.c', 'spreadsheet.c')
  core_dependencies += [dependency('libconfig'), cc.find_library('csv', has_headers: 'csv.h')]
else
  core_sources += files('without_lgpl.c')
endif

core_dependencies += dependency('inih')
