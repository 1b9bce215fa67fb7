datadir = get_option('datadir')

# A desktop's path may lack the prefix, so the entry names the binary in full, quoted by its rules.
program = get_option('prefix') / get_option('bindir') / 'flagstone'
program = program.replace('\\', '\\\\\\\\').replace('%', '%%')
foreach special : ['"', '`', '$']
  program = program.replace(special, '\\\\' + special)
endforeach
desktop_file = i18n.merge_file(
  type: 'desktop',
  input: configure_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop.in',
    configuration: {'PROGRAM': program.contains(' ') or program.contains('\\') or program.contains('\'') ? '"' + program + '"' : program},
  ),
  output: app_id + '.desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
# AppStream takes pictures only from the web, so what has no address is left out.
homepage = get_option('homepage')
screenshots = get_option('screenshots')
addressed = configure_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml.in',
  command: [
    'sed',
    '-e', homepage == '' ? '/@HOMEPAGE@/d' : 's|@HOMEPAGE@|' + homepage + '|',
    '-e', screenshots == '' ? '/<screenshots>/,/<.screenshots>/d' : 's|@SCREENSHOTS@|' + screenshots + '|',
    '@INPUT@',
  ],
  capture: true,
)
metainfo = i18n.merge_file(
  input: addressed,
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)
i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime/packages',
)
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

test('desktop file', find_program('desktop-file-validate'), args: [desktop_file], suite: 'data')
test('metainfo', find_program('appstreamcli'), args: ['validate', '--no-net', metainfo], suite: 'data')
test(
  'schema',
  find_program('glib-compile-schemas'),
  args: ['--strict', '--dry-run', meson.current_source_dir()],
  suite: 'data',
)
