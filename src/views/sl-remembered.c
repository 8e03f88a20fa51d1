#include "views/sl-remembered.h"

#include <glib/gstdio.h>

#include "io/sl-file-identity.h"

#define PRIVATE_FOLDER 0700
#define PRIVATE_FILE 0600

typedef struct
{
  SlProvenance *file;
  SlViewState *state;
  GArray *known;
  gboolean only_for_notes;
} Keeping;

static GMutex mutex;
static GCond is_idle;
static GThreadPool *writer;
static guint n_waiting;
static GError *last_error;

static char *
dup_store_path (const char *lasting_path)
{
  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, lasting_path, -1);
  g_autofree char *name = g_strconcat (sum, SL_VIEW_EXTENSION, NULL);

  return g_build_filename (g_get_user_state_dir (), "spanlane", "views", name, NULL);
}

/* A file with notes is also known by its content. This names the file that names its store. */
static char *
dup_trail_path (const char *fingerprint)
{
  return g_build_filename (g_get_user_state_dir (), "spanlane", "noted", fingerprint, NULL);
}

static void
leave_trail (const char *fingerprint, const char *store)
{
  g_autofree char *trail = dup_trail_path (fingerprint);
  g_autofree char *folder = g_path_get_dirname (trail);

  g_mkdir_with_parents (folder, PRIVATE_FOLDER);
  g_file_set_contents_full (trail, store, -1, G_FILE_SET_CONTENTS_CONSISTENT, PRIVATE_FILE, NULL);
}

static SlViewFile *
read_store (const char *store)
{
  return g_file_test (store, G_FILE_TEST_IS_REGULAR) ? sl_view_file_read (store, store, NULL, NULL)
                                                     : NULL;
}

/* What is not understood may hold notes, so it is set aside. */
static void
keep_what_others_wrote (const Keeping *self, const char *store)
{
  g_autoptr (SlViewFile) old = read_store (store);
  g_autofree char *aside = g_strconcat (store, ".damaged", NULL);

  if (old == NULL || sl_problems_get_length (old->problems) > 0)
    g_rename (store, aside);
  for (guint i = 0;
       old != NULL && old->state->axis == self->state->axis && i < old->state->notes->len; i++)
    {
      const SlNote *note = &g_array_index (old->state->notes, SlNote, i);
      const SlNote *known = sl_notes_find (self->known, note->time);

      if (known == NULL || !g_str_equal (known->name, note->name) ||
          !g_str_equal (known->text, note->text))
        sl_notes_add (self->state->notes, note->time, note->name, note->text);
    }
}

static gboolean
write_store (const Keeping *self, GError **error)
{
  g_autofree char *path = sl_path_dup_lasting (self->file->path);
  g_autofree char *fingerprint = self->file->fingerprint != NULL
                                     ? g_strdup (self->file->fingerprint)
                                     : sl_path_dup_fingerprint (self->file->path);
  g_autoptr (SlProvenance) file = sl_provenance_new (path, fingerprint, &self->file->options);
  g_autoptr (GArray) ingredients = sl_ingredients_new ();
  g_autofree char *store = dup_store_path (path);
  g_autofree char *folder = g_path_get_dirname (store);
  g_autofree char *text = NULL;

  keep_what_others_wrote (self, store);
  if (self->only_for_notes && self->state->notes->len == 0)
    {
      g_unlink (store);
      return TRUE;
    }
  if (fingerprint != NULL && sl_notes_count_worded (self->state->notes) > 0)
    leave_trail (fingerprint, store);
  sl_ingredients_add (ingredients, file);
  text = sl_view_file_format (ingredients, self->state, NULL);
  g_mkdir_with_parents (folder, PRIVATE_FOLDER);
  return g_file_set_contents_full (store, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, PRIVATE_FILE,
                                   error);
}

static void
keep (gpointer data, gpointer unused)
{
  Keeping *self = data;
  g_autoptr (GError) error = NULL;
  gboolean loses_notes =
      !write_store (self, &error) && sl_notes_count_worded (self->state->notes) > 0;

  sl_provenance_unref (self->file);
  sl_view_state_free (self->state);
  g_array_unref (self->known);
  g_free (self);

  g_mutex_lock (&mutex);
  if (loses_notes && last_error == NULL)
    last_error = g_steal_pointer (&error);
  n_waiting--;
  g_cond_broadcast (&is_idle);
  g_mutex_unlock (&mutex);
}

void
sl_remembered_keep (SlProvenance *file,
                    SlViewState *state,
                    const GArray *known,
                    gboolean only_for_notes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  Keeping keeping = { sl_provenance_ref (file), state, sl_notes_copy (known), only_for_notes };

  if (writer == NULL)
    writer = g_thread_pool_new (keep, NULL, 1, FALSE, NULL);
  n_waiting++;
  g_thread_pool_push (writer, g_memdup2 (&keeping, sizeof keeping), NULL);
}

void
sl_remembered_flush (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  while (n_waiting > 0)
    g_cond_wait (&is_idle, &mutex);
}

GError *
sl_remembered_take_error (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  return g_steal_pointer (&last_error);
}

/* What was left with notes on a file of this content that is gone. */
static SlViewFile *
follow_trail (const char *fingerprint)
{
  g_autofree char *trail = dup_trail_path (fingerprint);
  g_autofree char *store = NULL;
  g_autoptr (SlViewFile) view =
      g_file_get_contents (trail, &store, NULL, NULL) ? read_store (store) : NULL;
  const SlProvenance *left;

  if (view == NULL || view->ingredients->len == 0 ||
      sl_notes_count_worded (view->state->notes) == 0)
    return NULL;
  left = g_array_index (view->ingredients, SlIngredient, 0).file;
  return g_strcmp0 (left->fingerprint, fingerprint) == 0 &&
                 !g_file_test (left->path, G_FILE_TEST_EXISTS)
             ? g_steal_pointer (&view)
             : NULL;
}

void
sl_remembered_recall (SlRemembered *self, const SlProvenance *file)
{
  g_autofree char *store = dup_store_path (file->path);
  g_autoptr (SlViewFile) view = NULL;
  const SlProvenance *left;

  *self = (SlRemembered){ 0 };
  sl_remembered_flush ();
  if ((view = read_store (store)) == NULL && file->fingerprint != NULL)
    self->has_moved = (view = follow_trail (file->fingerprint)) != NULL;
  if (view == NULL)
    return;
  left =
      view->ingredients->len > 0 ? g_array_index (view->ingredients, SlIngredient, 0).file : NULL;
  self->state = g_steal_pointer (&view->state);
  self->has_changed = left != NULL && left->fingerprint != NULL &&
                      g_strcmp0 (left->fingerprint, file->fingerprint) != 0;
  if (left != NULL && !self->has_changed)
    sl_read_options_copy (&self->options, &left->options);
}

void
sl_remembered_clear (SlRemembered *self)
{
  g_clear_pointer (&self->state, sl_view_state_free);
  sl_read_options_clear (&self->options);
}
