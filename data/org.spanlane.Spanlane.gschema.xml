<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="spanlane">
  <schema id="org.spanlane.Spanlane" path="/org/spanlane/Spanlane/">
    <key name="default-width" type="i">
      <range min="0" max="32767"/>
      <default>1360</default>
      <summary>Window width</summary>
    </key>
    <key name="default-height" type="i">
      <range min="0" max="32767"/>
      <default>860</default>
      <summary>Window height</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="show-legend" type="b">
      <default>true</default>
      <summary>Whether the legend is shown</summary>
    </key>
    <key name="show-panes" type="b">
      <default>true</default>
      <summary>Whether the bottom panes are shown</summary>
    </key>
    <key name="legend-width" type="i">
      <range min="0" max="32767"/>
      <default>260</default>
      <summary>Width of the legend</summary>
    </key>
    <key name="panes-height" type="i">
      <range min="0" max="32767"/>
      <default>270</default>
      <summary>Height of the bottom panes</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>Addresses of recent files, newest first</summary>
    </key>
    <key name="recent-queries" type="as">
      <default>[]</default>
      <summary>Recent SQL queries, newest first</summary>
    </key>
  </schema>
</schemalist>
