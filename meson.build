project(
  'flagstone',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>= 0.64',
  default_options: ['buildtype=release'],
)

app_id = 'org.flagstone.Flagstone'
i18n = import('i18n')

dependency('gtk4', version: '>= 4.8')
dependency('libadwaita-1', version: '>= 1.2')
dependency('sqlite3', version: '>= 3.35')
# The one that ./run installs is not on the path, and a distribution's is often too old.
cargo = find_program(import('fs').expanduser('~/.cargo/bin/cargo'), 'cargo')

profile = get_option('buildtype') == 'debug' ? 'dev' : 'release'
cargo_target = meson.project_build_root() / 'target'

binary = custom_target(
  'flagstone',
  output: 'flagstone',
  command: [
    find_program('build-aux/cargo.sh'),
    meson.project_source_root(),
    cargo_target,
    profile,
    '@OUTPUT@',
    cargo,
  ],
  env: {'FLAGSTONE_LOCALE_DIR': get_option('prefix') / get_option('localedir')},
  build_by_default: true,
  build_always_stale: true,
  console: true,
  install: true,
  install_dir: get_option('bindir'),
)

meson.add_install_script(find_program('build-aux/manuals.sh'), binary.full_path(), get_option('datadir'))
meson.add_dist_script('build-aux/vendor.sh')

# The tests that need no display. `./run test` also drives the window.
test(
  'engine',
  cargo,
  args: ['test', '--locked', '--target-dir', cargo_target, '--package', 'flagstone-engine'],
  workdir: meson.project_source_root(),
  suite: 'rust',
  timeout: 0,
)

subdir('po')
subdir('data')

import('gnome').post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
