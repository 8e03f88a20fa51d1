#include "app/panes/sl-key-chooser.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"
#include "filter/sl-argument-path.h"

#define MAX_PATH_LENGTH 40
#define BUTTON_CHARACTERS 14

struct _SlKeyChooser
{
  AdwBin parent_instance;

  SlView *view;
  GtkDropDown *drop_down;
  GtkStringList *titles;
  GPtrArray *keys;
  gboolean knows_arguments;
  gboolean is_setting;
  SlJob *sampling;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE (SlKeyChooser, sl_key_chooser, ADW_TYPE_BIN)

char *
sl_key_dup_choice (const char *key)
{
  const char *const titles[SL_KEY_ARGUMENT] = { _ ("By name"), _ ("By category"), _ ("By lane"),
                                                _ ("By process"), _ ("By file") };
  SlKeyKind kind = sl_key_get_kind (key);
  g_autofree char *path = sl_shorten (sl_key_get_title (key), MAX_PATH_LENGTH);

  /* Translators: %s is the name of an argument, by which intervals are grouped or coloured. */
  return kind < SL_KEY_ARGUMENT ? g_strdup (titles[kind]) : g_strdup_printf (_ ("By “%s”"), path);
}

static guint
offer (SlKeyChooser *self, const char *key)
{
  guint place;

  if (g_ptr_array_find (self->keys, g_intern_string (key), &place))
    return place;
  g_ptr_array_add (self->keys, (gpointer) g_intern_string (key));
  gtk_string_list_take (self->titles, sl_key_dup_choice (key));
  return self->keys->len - 1;
}

typedef struct
{
  SlTrace *trace;
  GStrv keys;
} Sampling;

static void
sample (gpointer data, SlJob *job, GError **error)
{
  Sampling *sampling = data;

  sampling->keys = sl_trace_dup_argument_keys (sampling->trace, job);
}

static void
offer_arguments (SlKeyChooser *self, const Sampling *sampling, const GError *error)
{
  for (char **key = sampling->keys; *key != NULL; key++)
    offer (self, *key);
}

static void
sampling_free (gpointer data)
{
  g_object_unref (((Sampling *) data)->trace);
  g_strfreev (((Sampling *) data)->keys);
  g_free (data);
}

/* Finding the arguments unpacks much of the text, so it waits until the user comes near. */
static void
on_approached (SlKeyChooser *self)
{
  static const SlTaskType type = { sample, (SlDoneFunc) offer_arguments, sampling_free };
  Sampling *sampling;

  if (self->knows_arguments || !(gtk_widget_get_state_flags (GTK_WIDGET (self)) &
                                 (GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUS_WITHIN)))
    return;
  self->knows_arguments = TRUE;
  sampling = g_new0 (Sampling, 1);
  sampling->trace = g_object_ref (sl_view_get_trace (self->view));
  sl_task_start (&self->sampling, self, &type, sampling);
}

static void
on_trace_changed (SlKeyChooser *self)
{
  self->knows_arguments = FALSE;
}

static void
on_selected (SlKeyChooser *self)
{
  if (!self->is_setting)
    g_signal_emit (self, chosen_signal, 0);
}

const char *
sl_key_chooser_get_key (SlKeyChooser *self)
{
  return self->keys->pdata[gtk_drop_down_get_selected (self->drop_down)];
}

void
sl_key_chooser_set_key (SlKeyChooser *self, const char *key)
{
  self->is_setting = TRUE;
  gtk_drop_down_set_selected (self->drop_down, offer (self, key));
  self->is_setting = FALSE;
}

static void
sl_key_chooser_dispose (GObject *object)
{
  SL_KEY_CHOOSER (object)->knows_arguments = TRUE;
  sl_task_abandon (&SL_KEY_CHOOSER (object)->sampling);
  G_OBJECT_CLASS (sl_key_chooser_parent_class)->dispose (object);
}

static void
sl_key_chooser_finalize (GObject *object)
{
  g_ptr_array_unref (SL_KEY_CHOOSER (object)->keys);
  g_object_unref (SL_KEY_CHOOSER (object)->view);
  G_OBJECT_CLASS (sl_key_chooser_parent_class)->finalize (object);
}

static void
sl_key_chooser_class_init (SlKeyChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_key_chooser_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_key_chooser_finalize;
  chosen_signal = g_signal_new ("chosen", SL_TYPE_KEY_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
set_up_button (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars",
                                               BUTTON_CHARACTERS, NULL));
}

static void
bind_button (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* The list keeps whole titles, while the button shortens a long one. */
static void
sl_key_chooser_init (SlKeyChooser *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  self->keys = g_ptr_array_new ();
  self->titles = gtk_string_list_new (NULL);
  self->drop_down = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (self->titles), NULL));
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_button), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_button), NULL);
  gtk_drop_down_set_list_factory (self->drop_down, gtk_drop_down_get_factory (self->drop_down));
  gtk_drop_down_set_factory (self->drop_down, factory);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->drop_down));
}

SlKeyChooser *
sl_key_chooser_new (SlView *view, const char *name, const char *none)
{
  SlKeyChooser *self = g_object_new (SL_TYPE_KEY_CHOOSER, NULL);

  self->view = g_object_ref (view);
  if (none != NULL)
    {
      g_ptr_array_add (self->keys, NULL);
      gtk_string_list_append (self->titles, none);
    }
  for (SlKeyKind kind = 0; kind < SL_KEY_ARGUMENT; kind++)
    offer (self, sl_key_for_kind (kind));
  sl_widget_set_tip (self->drop_down, name);
  g_signal_connect_swapped (self->drop_down, "notify::selected", G_CALLBACK (on_selected), self);
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (on_approached), NULL);
  sl_view_watch (view, "trace", G_CALLBACK (on_trace_changed), self);
  return self;
}
