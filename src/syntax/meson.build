core_sources += files(
  'braces.c',
  'confine.c',
  'document.c',
  'find.c',
  'listing.c',
  'quantity.c',
  'quotes.c',
  'source.c',
  'statements.c',
  'table.c',
  'text.c',
  'tree.c',
  'vocabulary.c',
  'without_lgpl.c',
)
core_dependencies += dependency('libutf8proc')
