test('desktop-files', python, args: files('test_files.py'),
  depends: [cli, desktop_file, metainfo_file],
  env: test_env, protocol: 'tap', suite: 'desktop', timeout: 300)
test('installed', with_display,
  args: [python.full_path(), files('test_installed.py')],
  depends: [app, cli, desktop_file, metainfo_file, mime_file, catalogs],
  env: test_env, protocol: 'tap', suite: ['desktop', 'uninstrumented'], timeout: 900)
