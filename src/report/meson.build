tool_sources += files(
  'census.c',
  'census_print.c',
  'compare_buses.c',
  'compare_plays.c',
  'compare_voices.c',
  'comparison.c',
  'curves.c',
  'explanation.c',
  'journal.c',
  'outline.c',
  'output_figures.c',
  'page.c',
  'preview.c',
  'quotes.c',
  'statistics.c',
  'table.c',
  'take.c',
  'texts.c',
  'timeline.c',
  'voice_list.c',
)
tool_dependencies += [dependency('jansson'), dependency('libutf8proc'), cc.find_library('b64', has_headers: 'b64/cencode.h')]
tool_dependencies += dependency('libopusenc', include_type: 'system')

# The page's files become C strings here, so that building needs no tool that runs on the build machine.
fs = import('fs')
page = fs.read('page/index.html')
page = page.replace('<link rel="stylesheet" href="style.css">', '<style>\n' + fs.read('page/style.css') + '</style>')
foreach script : ['model.js', 'draw.js', 'details.js', 'controls.js']
  page = page.replace('<script src="@0@"></script>'.format(script), '<script>\n' + fs.read('page' / script) + '</script>')
endforeach
page = page.replace('\r', '').replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?').replace('\n', '",\n"')
tool_sources += configure_file(input: 'page_lines.c.in', output: 'page_lines.c', configuration: {'LINES': page})
