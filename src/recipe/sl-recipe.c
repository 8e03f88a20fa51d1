#include "recipe/sl-recipe.h"

#include "readers/sl-provenance.h"
#include "recipe/sl-open-build.h"

typedef struct
{
  GFile *file;
  char *name;
  SlInput *input;
  SlReadOptions options;
  GArray *placements;
} File;

typedef struct
{
  SlDocument *document;
  SlPlacement placement;
  SlTimeSum offset; /* in place of the placement's, since it may not fit */
} Document;

struct _SlRecipe
{
  GArray *files;
  SlAlignment alignment;
  gboolean is_placed;
  GStrv offsets;

  GArray *documents;
  guint n_groups;
};

static void
file_clear (gpointer data)
{
  File *self = data;

  g_clear_object (&self->file);
  g_free (self->name);
  sl_read_options_clear (&self->options);
  g_clear_pointer (&self->placements, g_array_unref);
}

static void
document_clear (gpointer data)
{
  sl_document_unref (((Document *) data)->document);
}

SlRecipe *
sl_recipe_new (void)
{
  SlRecipe *self = g_new0 (SlRecipe, 1);

  self->files = g_array_new (FALSE, FALSE, sizeof (File));
  self->documents = g_array_new (FALSE, FALSE, sizeof (Document));
  g_array_set_clear_func (self->files, file_clear);
  g_array_set_clear_func (self->documents, document_clear);
  return self;
}

void
sl_recipe_free (SlRecipe *self)
{
  g_array_unref (self->files);
  g_strfreev (self->offsets);
  g_array_unref (self->documents);
  g_free (self);
}

static void
add_file (SlRecipe *self, File file, const SlReadOptions *options)
{
  sl_read_options_copy (&file.options, options);
  g_array_append_val (self->files, file);
}

void
sl_recipe_add_file (SlRecipe *self, GFile *file, const char *name, const SlReadOptions *options)
{
  add_file (self, (File){ file != NULL ? g_object_ref (file) : NULL, .name = g_strdup (name) },
            options);
}

void
sl_recipe_place_file (SlRecipe *self, GArray *placements)
{
  g_array_index (self->files, File, self->files->len - 1).placements = g_array_ref (placements);
  self->is_placed = TRUE;
}

void
sl_recipe_add_input (SlRecipe *self, SlInput *input, const SlReadOptions *options)
{
  add_file (self, (File){ .input = input }, options);
}

void
sl_recipe_align (SlRecipe *self, SlAlignment alignment, char *const *offsets)
{
  self->alignment = alignment;
  g_strfreev (self->offsets);
  self->offsets = g_strdupv ((char **) offsets);
}

static void
add_document (SlRecipe *self, Document document)
{
  g_return_if_fail (document.document->text != NULL);

  sl_document_ref (document.document);
  self->n_groups = MAX (self->n_groups, document.placement.group + 1);
  g_array_append_val (self->documents, document);
}

/* An offset among cycles is a number of cycles, whatever their rate. */
static void
change_time_base_and_offset (Document *self, SlTimeBase old, SlTimeBase time_base)
{
  self->placement.time_base = time_base;
  if (old.unit == SL_UNIT_CYCLES && time_base.unit == SL_UNIT_CYCLES)
    self->offset =
        sl_time_base_apply (time_base, (gint64) sl_time_base_revert (old, self->placement.offset));
}

void
sl_recipe_add_trace (SlRecipe *self, SlTrace *trace, SlTimeSum shift, guint64 clock_hz)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  guint first_group = self->n_groups;

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];
      Document document = { part->document, part->placement, part->placement.offset };

      if (clock_hz != 0 && sl_trace_get_axis (trace) == SL_AXIS_CYCLES)
        change_time_base_and_offset (&document, part->time_base,
                                     (SlTimeBase){ SL_UNIT_CYCLES, clock_hz });
      document.placement.group += first_group;
      document.offset += shift;
      add_document (self, document);
    }
}

void
sl_recipe_add_document (SlRecipe *self, SlDocument *document, SlPlacement placement)
{
  add_document (self, (Document){ document, placement, placement.offset });
}

static gboolean
load_documents (SlRecipe *self, SlLoader *loader, GError **error)
{
  for (guint i = 0; i < self->documents->len; i++)
    {
      const Document *document = &g_array_index (self->documents, Document, i);
      SlPart *part;

      sl_job_set_stage (sl_loader_get_job (loader), i, self->documents->len);
      part = sl_loader_add_document (loader, document->document, &document->placement, error);
      if (part == NULL || !sl_part_set_offset (part, document->offset, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
open_file (const File *file, SlLoader *loader, guint group, GError **error)
{
  g_autoptr (GFile) log = sl_folder_find_log (file->file);
  SlReadOptions options = file->options;
  g_autoptr (SlInput) own = NULL;
  SlInput *input = file->input;

  if (log != NULL)
    return sl_open_build (loader, file->file, file->name, group, error);
  if (input == NULL && options.max_bytes > 0)
    input = own = sl_input_open_start (file->file, options.max_bytes, file->name, options.encoding,
                                       sl_loader_get_job (loader), error);
  else if (input == NULL)
    input = own =
        sl_input_open (file->file, file->name, options.encoding, sl_loader_get_job (loader), error);
  options.group = group;
  return input != NULL && sl_open_input (loader, input, &options, error);
}

static gboolean
load_file (const File *file, SlLoader *loader, guint group, GError **error)
{
  /* Only what can be saved needs to say where it came from. */
  g_autoptr (SlProvenance) provenance =
      sl_loader_keeps_text (loader) ? sl_provenance_new_for_file (file->file, &file->options)
                                    : NULL;
  const GPtrArray *parts = sl_loader_get_parts (loader);
  guint first = parts->len;

  sl_loader_preset (loader, file->placements);
  if (!open_file (file, loader, group, error))
    return FALSE;
  for (guint i = first; i < parts->len; i++)
    {
      SlDocument *document = ((SlPart *) parts->pdata[i])->document;

      sl_document_set_provenance (document, provenance);
      document->is_partial |= file->options.max_bytes > 0;
    }
  return TRUE;
}

static gboolean
load_files (SlRecipe *self, SlLoader *loader, GError **error)
{
  g_autoptr (GArray) files = g_array_new (FALSE, TRUE, sizeof (guint)); /* of each group */

  g_array_set_size (files, self->n_groups);
  for (guint i = 0; i < self->files->len; i++)
    {
      if (self->files->len > 1)
        sl_job_set_stage (sl_loader_get_job (loader), i, self->files->len);
      if (!load_file (&g_array_index (self->files, File, i), loader, files->len, error))
        return FALSE;
      for (guint n = sl_parts_count_groups (sl_loader_get_parts (loader)); files->len < n;)
        g_array_append_val (files, i);
    }
  return files->len <= 1 || self->is_placed || self->documents->len > 0 ||
         sl_combine_place_groups (loader, self->alignment, &g_array_index (files, guint, 0),
                                  self->offsets, error);
}

SlTrace *
sl_recipe_load (SlRecipe *self, SlLoadFlags flags, SlJob *job, GError **error)
{
  g_autoptr (SlLoader) loader = NULL;

  g_return_val_if_fail (self->files->len > 0 || self->documents->len > 0, NULL);

  loader = sl_loader_new (flags, job);
  if (!load_documents (self, loader, error) || !load_files (self, loader, error))
    return NULL;
  return sl_loader_finish (loader, error);
}

SlTrace *
sl_load_file (GFile *file,
              const char *name,
              const SlReadOptions *options,
              SlLoadFlags flags,
              SlJob *job,
              GError **error)
{
  g_autoptr (SlRecipe) recipe = sl_recipe_new ();

  sl_recipe_add_file (recipe, file, name, options);
  return sl_recipe_load (recipe, flags, job, error);
}

SlTrace *
sl_load_input (SlInput *input,
               const SlReadOptions *options,
               SlLoadFlags flags,
               SlJob *job,
               GError **error)
{
  g_autoptr (SlRecipe) recipe = sl_recipe_new ();

  sl_recipe_add_input (recipe, input, options);
  return sl_recipe_load (recipe, flags, job, error);
}

SlTrace *
sl_load_with_time_base (SlTrace *trace,
                        const SlPart *only,
                        SlTimeBase time_base,
                        SlJob *job,
                        GError **error)
{
  g_autoptr (SlRecipe) recipe = sl_recipe_new ();

  sl_recipe_add_trace (recipe, trace, 0, 0);
  for (guint i = 0; i < recipe->documents->len; i++)
    {
      Document *document = &g_array_index (recipe->documents, Document, i);
      const SlPart *part = sl_trace_get_parts (trace)->pdata[i];

      if (only == NULL)
        change_time_base_and_offset (document, part->time_base, time_base);
      else if (only == part)
        document->placement.time_base = time_base;
    }
  return sl_recipe_load (recipe, SL_LOAD_KEEP_TEXT, job, error);
}
