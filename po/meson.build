i18n.gettext('spanlane', preset: 'glib')
