model_sources = files(
  'builder/sl-builder-async.c',
  'builder/sl-builder-finish.c',
  'builder/sl-builder-flows.c',
  'builder/sl-builder-groups.c',
  'builder/sl-builder-nesting.c',
  'builder/sl-builder-objects.c',
  'builder/sl-builder-pairs.c',
  'builder/sl-builder-retime.c',
  'builder/sl-builder.c',
  'builder/sl-open-stack.c',
  'builder/sl-rows.c',
  'sl-counter.c',
  'sl-document.c',
  'sl-event-reader.c',
  'sl-event.c',
  'sl-id-map.c',
  'sl-id.c',
  'sl-interval.c',
  'sl-object-list.c',
  'sl-process.c',
  'sl-records.c',
  'sl-span.c',
  'sl-text.c',
  'sl-thread.c',
  'sl-time.c',
  'sl-trace.c',
)

model_needs = [base_dep]
model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: model_needs),
  dependencies: model_needs,
)
