i18n.gettext('flagstone', preset: 'glib')

foreach language : import('fs').read('LINGUAS').split()
  test(
    'translation ' + language,
    find_program('msgfmt'),
    args: ['--check', '--output-file=/dev/null', files(language + '.po')],
    suite: 'data',
  )
endforeach
