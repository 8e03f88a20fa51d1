#pragma once

#include <gtk/gtk.h>

/* Choosing files, and naming them to the user. */

typedef void (*SlChosenFunc) (gpointer owner, GListModel *files);

typedef struct
{
  const char *title;
  GtkFileChooserAction action;
  gboolean multiple;
  const char *suggested_name;
  GFile *beside; /* starts in this file's folder, if it is a local one */
  const char *filter_name;
  const char *const *patterns; /* NULL-terminated; "All Files" is offered too when opening */
} SlFileChoice;

/* Calls @chosen with one or more GFile, unless the user cancels or @owner, a widget, goes away. */
void sl_widget_choose_files (gpointer owner, const SlFileChoice *choice, SlChosenFunc chosen);

/* For a file that has no local path, its URI, which then fails to open with a message. */
char *sl_files_dup_first_path (GListModel *files);

/* A file's name with its extensions replaced, for a save dialog. */
char *sl_suggest_file_name (const char *name, const char *extension);

/* Its name without the folders, fit to be shown. */
char *sl_file_dup_title (GFile *file);
