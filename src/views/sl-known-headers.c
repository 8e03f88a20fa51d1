#include "views/sl-known-headers.h"

#include "readers/tables/sl-mapping.h"
#include "views/sl-fields.h"

#define PRIVATE_FOLDER 0700
#define PRIVATE_FILE 0600

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "spanlane", "headers", NULL);
}

/* NULL unless @input is a table with a header and columns to map. */
static char *
dup_store_path (SlInput *input)
{
  static const SlReadOptions none = { 0 };
  const SlFormat *format =
      input != NULL && !sl_input_is_archive (input) ? sl_format_choose (input, &none, NULL) : NULL;
  g_autoptr (SlTableHead) head = format != NULL && format->propose_columns != NULL
                                     ? sl_format_find_table (format, input, &none)
                                     : NULL;
  const SlRow *header = head != NULL ? sl_table_head_get_header (head) : NULL;
  g_autofree char *folder = dup_folder ();
  g_autofree char *sum = NULL;

  if (header == NULL)
    return NULL;
  sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, header->raw.data,
                                       (gssize) header->raw.length);
  return g_strconcat (folder, G_DIR_SEPARATOR_S, sum, ".json", NULL);
}

void
sl_known_headers_keep (GFile *file, const SlReadOptions *options, SlJob *job)
{
  g_autoptr (SlInput) input = sl_read_options_has_columns (options)
                                  ? sl_input_open (file, "", options->encoding, job, NULL)
                                  : NULL;
  g_autofree char *store = dup_store_path (input);
  g_autofree char *folder = dup_folder ();
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), root);
  g_autofree char *text = NULL;

  if (store == NULL)
    return;
  sl_fields_write_options (root, options);
  text = json_to_string (node, TRUE);
  g_mkdir_with_parents (folder, PRIVATE_FOLDER);
  g_file_set_contents_full (store, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, PRIVATE_FILE, NULL);
}

static gboolean
read_store (const char *store, SlReadOptions *options)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (SlProblems) problems = sl_problems_new ();
  JsonNode *root =
      json_parser_load_from_file (parser, store, NULL) ? json_parser_get_root (parser) : NULL;

  if (root == NULL || !JSON_NODE_HOLDS_OBJECT (root))
    return FALSE;
  sl_fields_read_options ((SlFields){ json_node_get_object (root), store, problems }, options);
  return sl_problems_get_length (problems) == 0 && options->format != NULL &&
         options->format->propose_columns != NULL;
}

/* What this table's dates show counts for more than what another's were like. */
static void
drop_needless_order (SlReadOptions *options, SlInput *input)
{
  g_autoptr (SlTableHead) head = sl_format_find_table (options->format, input, options);
  SlMapping mapping;

  if (head == NULL)
    return;
  mapping = sl_mapping_propose (head, options->format);
  if (sl_time_columns_propose_order (&mapping.times, head) == SL_DATE_ORDER_UNKNOWN)
    options->date_order = SL_DATE_ORDER_UNKNOWN;
}

gboolean
sl_known_headers_recall (GFile *file, SlReadOptions *options, SlJob *job)
{
  g_autofree char *folder = dup_folder ();
  g_autoptr (SlInput) input = g_file_test (folder, G_FILE_TEST_IS_DIR)
                                  ? sl_input_open (file, "", options->encoding, job, NULL)
                                  : NULL;
  g_autofree char *store = dup_store_path (input);
  g_auto (SlReadOptions) known = { 0 };

  if (store == NULL || !read_store (store, &known))
    return FALSE;
  drop_needless_order (&known, input);
  g_free (known.encoding);
  known.encoding = g_steal_pointer (&options->encoding);
  sl_read_options_clear (options);
  sl_read_options_copy (options, &known);
  return TRUE;
}
