#include "app/widgets/sl-entries.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-widgets.h"
#include "model/sl-time.h"

#define GROUP_SIZE 3

static const struct
{
  const char *label;
  const char *name;
} encodings[] = {
  { "UTF-8", NULL },
  { "UTF-16", "UTF-16" },
  { N_ ("Western"), "CP1252" },
  { N_ ("Central European"), "CP1250" },
  { N_ ("Cyrillic"), "CP1251" },
  { N_ ("Simplified Chinese"), "GB18030" },
  { N_ ("Traditional Chinese"), "BIG5" },
  { N_ ("Japanese"), "CP932" },
  { N_ ("Korean"), "CP949" },
};

char *
sl_entry_dup_quantity (gpointer entry)
{
  char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  char *comma = strchr (text, ',');

  if (comma != NULL && strspn (comma + 1, "0123456789") != GROUP_SIZE)
    *comma = '.';
  return text;
}

gboolean
sl_entry_read_clock (gpointer entry, guint64 *hz)
{
  g_autofree char *text = sl_entry_dup_quantity (entry);
  gboolean is_valid;

  *hz = 0;
  is_valid = *text == '\0' || sl_clock_parse (text, hz);
  sl_widget_mark_error (entry, !is_valid);
  return is_valid;
}

GtkStringList *
sl_encodings_list (void)
{
  GtkStringList *list = gtk_string_list_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    gtk_string_list_append (list, _ (encodings[i].label));
  return list;
}

const char *
sl_encodings_get_name (guint position)
{
  return encodings[position].name;
}
