#include "export/save/sl-members.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"

#define MAX_PATH_SHOWN 80

typedef struct
{
  const char *file;
  SlSlice key;
  SlSlice value;
} Member;

typedef struct
{
  GString *out;
  GString *path;
  SlProblems *warnings;
} Merge;

/* The value lies in the key's allocation. */
static void
member_clear (gpointer data)
{
  g_free ((char *) ((Member *) data)->key.data);
}

GArray *
sl_members_new (void)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (Member));

  g_array_set_clear_func (members, member_clear);
  return members;
}

void
sl_members_add (GArray *members, const char *file, SlSlice key, SlSlice value)
{
  GString *text = g_string_new (NULL);
  Member member = { .file = file };

  sl_json_write_key (text, key);
  member.key.length = text->len - 1;
  sl_json_write_strict (text, value);
  member.value.length = sl_json_pad_string (text).length - member.key.length - 1;
  member.key.data = g_string_free (text, FALSE);
  member.value.data = member.key.data + member.key.length + 1;
  g_array_append_val (members, member);
}

void
sl_members_favor_last (GArray *members, guint count)
{
  Member *all = (Member *) (gpointer) members->data;
  guint n_others = members->len - count;
  g_autofree Member *last = g_memdup2 (all + n_others, count * sizeof *all);

  memmove (all + count, all, n_others * sizeof *all);
  memcpy (all, last, count * sizeof *all);
}

static GString *
append_slice (GString *out, SlSlice slice)
{
  return g_string_append_len (out, slice.data, (gssize) slice.length);
}

void
sl_members_write (GArray *members, const char *before, const char *after, GString *out)
{
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);

      g_string_append_c (append_slice (g_string_append (out, before), member->key), ':');
      g_string_append (append_slice (out, member->value), after);
    }
  g_array_set_size (members, 0);
}

/* Arrays of Member, one for each key, in the order of their first use. */
static GPtrArray *
group_by_key (const GArray *members)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);
      char *key = sl_json_dup_text (member->key);
      GArray *group = g_hash_table_lookup (by_key, key);

      if (group == NULL)
        g_ptr_array_add (groups, group = g_array_new (FALSE, FALSE, sizeof (Member)));
      g_hash_table_insert (by_key, key, g_array_append_vals (group, member, 1));
    }
  return groups;
}

static gboolean
fits (SlSlice first, SlSlice other)
{
  if (sl_json_is_array (first) || sl_json_is_object (first))
    return *first.data == *other.data;
  return first.length == other.length && memcmp (first.data, other.data, first.length) == 0;
}

/* The elements or members of those of @rivals that go with the first. The others are reported. */
static GArray *
gather_contents (Merge *merge, const GArray *rivals)
{
  GArray *contents = g_array_new (FALSE, FALSE, sizeof (Member));
  const Member *first = &g_array_index (rivals, Member, 0);

  for (const Member *rival = first; rival < first + rivals->len; rival++)
    if (fits (first->value, rival->value))
      {
        Member inner = { .file = rival->file };
        SlJsonIter iter;

        sl_json_iter_init (&iter, rival->value);
        while (sl_json_iter_next (&iter, &inner.key, &inner.value))
          g_array_append_val (contents, inner);
      }
    else
      {
        g_autofree char *path = sl_shorten (merge->path->str + 1, MAX_PATH_SHOWN);

        sl_problems_add (merge->warnings, rival->file,
                         _ ("a top-level value clashes with another, which was saved instead"),
                         &(SlPlace){ .excerpt = path }, 1);
      }
  return contents;
}

static void
write_list (GString *out, const GArray *elements)
{
  g_string_append_c (out, '[');
  for (guint i = 0; i < elements->len; i++)
    append_slice (g_string_append (out, i > 0 ? "," : ""),
                  g_array_index (elements, Member, i).value);
  g_string_append_c (out, ']');
}

/* The lexer's limit on nesting bounds the recursion. */
/* NOLINTBEGIN(misc-no-recursion) */

static void write_members (Merge *merge, const GArray *members, const char *separator);

static void
write_value (Merge *merge, const GArray *rivals)
{
  SlSlice first = g_array_index (rivals, Member, 0).value;
  g_autoptr (GArray) contents = rivals->len > 1 ? gather_contents (merge, rivals) : NULL;

  if (contents == NULL || contents->len == 0)
    append_slice (merge->out, first);
  else if (sl_json_is_array (first))
    write_list (merge->out, contents);
  else
    {
      g_string_append_c (merge->out, '{');
      write_members (merge, contents, ",");
      g_string_append_c (merge->out, '}');
    }
}

static void
write_members (Merge *merge, const GArray *members, const char *separator)
{
  g_autoptr (GPtrArray) groups = group_by_key (members);
  gsize path_length = merge->path->len;

  for (guint i = 0; i < groups->len; i++)
    {
      const GArray *rivals = groups->pdata[i];
      SlSlice key = g_array_index (rivals, Member, 0).key;

      g_string_append (merge->out, i > 0 ? separator : "");
      g_string_append_c (append_slice (merge->out, key), ':');
      sl_json_decode (key, g_string_append_c (merge->path, '.'));
      write_value (merge, rivals);
      g_string_truncate (merge->path, path_length);
    }
}

/* NOLINTEND(misc-no-recursion) */

void
sl_members_write_merged (GArray *members, SlProblems *warnings, GString *out)
{
  g_autoptr (GString) path = g_string_new (NULL);
  Merge merge = { out, path, warnings };

  g_string_append (out, members->len > 0 ? ",\n" : "");
  write_members (&merge, members, ",\n");
  g_array_set_size (members, 0);
}
