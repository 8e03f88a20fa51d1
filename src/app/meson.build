app_sources = files(
  'actions/sl-actions.c',
  'actions/sl-import-actions.c',
  'actions/sl-change-actions.c',
  'actions/sl-close-guard.c',
  'actions/sl-open-actions.c',
  'actions/sl-save-actions.c',
  'actions/sl-view-actions.c',
  'dialogs/sl-chart-thumbnail.c',
  'dialogs/sl-import-dialog.c',
  'dialogs/sl-import-form.c',
  'dialogs/sl-import-result.c',
  'dialogs/sl-merge-dialog.c',
  'dialogs/sl-merge-task.c',
  'dialogs/sl-metric-list.c',
  'dialogs/sl-combine-dialog.c',
  'dialogs/sl-combine-task.c',
  'dialogs/sl-ranges-view.c',
  'dialogs/sl-time-base-dialog.c',
  'panes/sl-json-tree.c',
  'panes/sl-selection-pane.c',
  'saving/sl-save-task.c',
  'sl-application.c',
  'sl-describe.c',
  'sl-page.c',
  'sl-task.c',
  'sl-undo-toast.c',
  'sl-view.c',
  'sl-window.c',
  'sl-workspace.c',
  'timeline/sl-overview.c',
  'timeline/sl-timeline-box.c',
  'timeline/sl-timeline-held-keys.c',
  'timeline/sl-timeline-keys.c',
  'timeline/sl-timeline-lanes.c',
  'timeline/sl-timeline-overlay.c',
  'timeline/sl-timeline-pointer.c',
  'timeline/sl-timeline.c',
  'widgets/sl-banner.c',
  'widgets/sl-job-bar.c',
  'widgets/sl-painted.c',
  'widgets/sl-row-list.c',
  'widgets/sl-table.c',
  'widgets/sl-widgets.c',
)

app_resources = import('gnome').compile_resources('resources', 'spanlane.gresource.xml',
  source_dir: ['.', meson.project_source_root() / 'data'],
)

app_needs = [
  export_dep,
  folders_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

# A library, so that the window tests drive the same code. Nothing refers to the resources by name.
app_dep = declare_dependency(
  link_whole: static_library('app', app_sources, app_resources, dependencies: app_needs),
  dependencies: app_needs,
)

app = executable('spanlane', 'main.c', dependencies: app_dep, install: true)
