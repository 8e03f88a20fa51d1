catalogs = i18n.gettext('spanlane', preset: 'glib')[0]
