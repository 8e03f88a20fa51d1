source_root = include_directories('.')

# From the bottom up. build-aux/check-layers says which may include which.
subdir('base')
subdir('io')
subdir('model')
subdir('producers')
subdir('readers')
subdir('recipe')
subdir('report')
subdir('analysis')
subdir('chart')
subdir('views')
subdir('export')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
