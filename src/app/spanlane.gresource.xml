<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/spanlane/Spanlane">
    <file>dialogs/sl-export-dialog.ui</file>
    <file>dialogs/sl-import-dialog.ui</file>
    <file>dialogs/sl-import-result.ui</file>
    <file>dialogs/sl-merge-dialog.ui</file>
    <file>compare/sl-compare-dialog.ui</file>
    <file>panes/sl-query-pane.ui</file>
    <file>tabs/sl-trace-tab.ui</file>
    <file>window/sl-window.ui</file>
    <file>dialogs/sl-combine-dialog.ui</file>
    <file>dialogs/sl-time-base-dialog.ui</file>
    <file>desktop/sl-help-window.css</file>
    <file>desktop/sl-help-window.ui</file>
    <file>style.css</file>
    <file compressed="true" alias="pipeline.json">examples/pipeline.json</file>
  </gresource>
  <gresource prefix="/org/spanlane/Spanlane/icons/scalable/apps">
    <file alias="org.spanlane.Spanlane.svg">icons/org.spanlane.Spanlane.svg</file>
    <file alias="org.spanlane.Spanlane-symbolic.svg">icons/org.spanlane.Spanlane-symbolic.svg</file>
  </gresource>
</gresources>
