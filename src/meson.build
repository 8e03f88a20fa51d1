source_root = include_directories('.')

# Each layer sees only the libraries and layers that it names.
subdir('base')
subdir('model')
subdir('formats')
subdir('report')
subdir('analysis')
subdir('chart')
subdir('export')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
