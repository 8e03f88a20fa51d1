#pragma once

#include <gtk/gtk.h>

/* Choosing files, naming them to the user, and telling when they change. */

typedef void (*SlChosenFunc) (gpointer owner, GListModel *files, gpointer data);

typedef struct
{
  const char *title;
  GtkFileChooserAction action;
  gboolean multiple;
  const char *suggested_name;
  GFile *beside; /* starts in this file's folder, if it is a local one */
  const char *filter_name;
  const char *const *patterns; /* NULL-terminated; "All Files" is offered too when opening */
  gpointer data;               /* for the callback */
  GDestroyNotify free_data;
} SlFileChoice;

/* Calls @chosen with one or more GFile, unless the user cancels or @owner goes away. */
void sl_widget_choose_files (GtkWidget *owner, const SlFileChoice *choice, SlChosenFunc chosen);

/* A file's name with its extensions replaced, for a save dialog. */
char *sl_suggest_file_name (const char *name, const char *extension);

/* Its name without the folders, fit to be shown. */
char *sl_file_dup_title (GFile *file);

/* Text that changes when the file does. NULL unless it is a regular file. It blocks. */
char *sl_file_dup_stamp (GFile *file);

/* Whether it is a name such as /dev/fd/63, which means something else in any other process. */
gboolean sl_file_is_descriptor (GFile *file);
