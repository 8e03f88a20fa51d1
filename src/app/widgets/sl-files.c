#include "app/widgets/sl-files.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"

typedef struct
{
  GWeakRef owner;
  SlChosenFunc chosen;
  gpointer data;
  GDestroyNotify free_data;
} Chooser;

static void
on_chooser_response (GtkNativeDialog *dialog, int response, Chooser *chooser)
{
  g_autoptr (GObject) owner = g_weak_ref_get (&chooser->owner);

  if (response == GTK_RESPONSE_ACCEPT && owner != NULL)
    {
      g_autoptr (GListModel) files = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog));

      if (g_list_model_get_n_items (files) > 0)
        chooser->chosen (owner, files, chooser->data);
    }
  if (chooser->free_data != NULL)
    chooser->free_data (chooser->data);
  g_weak_ref_clear (&chooser->owner);
  g_free (chooser);
  g_object_unref (dialog);
}

static void
add_filter (GtkFileChooser *dialog, const char *name, const char *const *patterns)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  for (guint i = 0; patterns[i] != NULL; i++)
    gtk_file_filter_add_pattern (filter, patterns[i]);
  gtk_file_chooser_add_filter (dialog, filter);
}

void
sl_widget_choose_files (GtkWidget *owner, const SlFileChoice *choice, SlChosenFunc chosen)
{
  static const char *const everything[] = { "*", NULL };
  GtkFileChooserNative *native = gtk_file_chooser_native_new (
      choice->title, GTK_WINDOW (gtk_widget_get_root (owner)), choice->action, NULL, NULL);
  GtkFileChooser *dialog = GTK_FILE_CHOOSER (native);
  gboolean has_place = choice->beside != NULL && g_file_is_native (choice->beside);
  g_autoptr (GFile) folder = has_place ? g_file_get_parent (choice->beside) : NULL;
  Chooser *chooser = g_new (Chooser, 1);

  gtk_file_chooser_set_select_multiple (dialog, choice->multiple);
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (dialog, folder, NULL);
  if (choice->suggested_name != NULL)
    gtk_file_chooser_set_current_name (dialog, choice->suggested_name);
  if (choice->patterns != NULL)
    add_filter (dialog, choice->filter_name, choice->patterns);
  if (choice->patterns != NULL && choice->action == GTK_FILE_CHOOSER_ACTION_OPEN)
    add_filter (dialog, _ ("All Files"), everything);

  *chooser = (Chooser){ .chosen = chosen, .data = choice->data, .free_data = choice->free_data };
  g_weak_ref_init (&chooser->owner, owner);
  g_signal_connect (native, "response", G_CALLBACK (on_chooser_response), chooser);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (native), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (native));
}

char *
sl_suggest_file_name (const char *name, const char *extension)
{
  g_autoptr (GRegex) known =
      g_regex_new ("(\\.(json|jsonl|html?|csv|tsv|txt|gz|zst|xz|bz2|zip|tar|tgz|spanlane))+$",
                   G_REGEX_CASELESS, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (known, name, -1, 0, "", 0, NULL);

  return g_strconcat (stem, extension, NULL);
}

char *
sl_file_dup_title (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);

  return sl_printable (base, -1);
}

char *
sl_file_dup_stamp (GFile *file)
{
  g_autoptr (GFileInfo) info = g_file_query_info (file, "standard::type,standard::size,etag::value",
                                                  G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR ||
      !g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_ETAG_VALUE))
    return NULL;
  return g_strdup_printf ("%s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info),
                          g_file_info_get_size (info));
}

gboolean
sl_file_is_descriptor (GFile *file)
{
  const char *path = g_file_is_native (file) ? g_file_peek_path (file) : NULL;

  return path != NULL && g_regex_match_simple ("^/(dev/(fd/|stdin$)|proc/self/)", path, 0, 0);
}
