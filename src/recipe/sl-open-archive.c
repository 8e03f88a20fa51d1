#include "recipe/sl-open-archive.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "io/sl-archive.h"
#include "recipe/sl-recipe.h"

#define EVENTS_KEY "\"traceEvents\""

typedef struct
{
  SlLoader *loader;
  const char *name;
  SlReadOptions options; /* with the group of the next trace */
  GRegex *drawn_event;
  SlProblems *problems;
  GError *refusal; /* the most telling so far */
} Opening;

/* A loader cannot take a document back. So whatever may yet turn out to be no trace is first read
 * on its own, which a long and evident trace is spared. */
static gboolean
is_evident_trace (const Opening *self, SlInput *member, const SlFormat *format)
{
  SlSlice head = sl_input_get_head (member);

  return format == &sl_format_json && !sl_input_head_is_all (member) &&
         g_regex_match_full (self->drawn_event, head.data, (gssize) head.length, 0, 0, NULL, NULL);
}

static gboolean
add_documents_of (Opening *self, SlTrace *trace, GError **error)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];
      SlPlacement placement = part->placement;

      placement.group += self->options.group;
      if (sl_loader_add_document (self->loader, part->document, &placement, error) == NULL)
        return FALSE;
    }
  return TRUE;
}

static int
rank_refusal (const GError *error)
{
  if (error == NULL)
    return 0;
  if (error->code == SL_ERROR_NOT_A_TRACE)
    return 1;
  return error->code == SL_ERROR_AMBIGUOUS ? 3 : 2;
}

/* A program that was killed leaves an empty file, or the first few bytes. */
static gboolean
is_lost_trace (SlInput *member, const SlFormat *format, const GError *refusal)
{
  SlSlice head = sl_input_get_head (member);

  return (refusal->code == SL_ERROR_INVALID && format != NULL && !format->is_refused) ||
         strstr (head.data, EVENTS_KEY) != NULL ||
         (g_str_has_prefix ("{" EVENTS_KEY, head.data) && strlen (head.data) == head.length &&
          strstr (strrchr (sl_input_get_name (member), '/'), ".json") != NULL);
}

/* The first line of @text, with the member named by its path in the archive. */
static char *
dup_excerpt (const Opening *self, const char *text)
{
  if (g_str_has_prefix (text, self->name) && text[strlen (self->name)] == '/')
    text += strlen (self->name) + 1;
  return g_strndup (text, strcspn (text, "\n"));
}

static void
leave_out (Opening *self, SlInput *member, const SlFormat *format, const GError *refusal)
{
  gboolean is_lost = refusal != NULL && is_lost_trace (member, format, refusal);
  gboolean has_reason = is_lost || rank_refusal (refusal) > 1;
  g_autofree char *excerpt =
      dup_excerpt (self, has_reason ? refusal->message : sl_input_get_name (member));
  SlPlace place = { .excerpt = excerpt };

  sl_input_report (member, self->problems);
  if (is_lost)
    sl_problems_add_loss (self->problems, self->name, _ ("left out a trace that cannot be read"),
                          &place, 1);
  else
    sl_problems_add (self->problems, self->name,
                     has_reason ? _ ("left out a file that cannot be read as it is")
                                : _ ("left out a file that is not a trace"),
                     &place, 1);
  if (rank_refusal (refusal) > rank_refusal (self->refusal))
    {
      g_clear_error (&self->refusal);
      self->refusal = g_error_copy (refusal);
    }
}

/* Text that nothing claims is read as JSON on its own, but here it is a log or a README. */
static gboolean
is_unclaimed (SlInput *member, const SlFormat *format)
{
  return format == &sl_format_json && !format->matches (sl_input_get_head (member));
}

static gboolean
open_member (SlInput *member, gboolean *is_used, gpointer data, GError **error)
{
  Opening *self = data;
  g_autoptr (GError) refusal = NULL;
  g_autoptr (SlTrace) trace = NULL;
  const SlFormat *format = sl_format_choose (member, &self->options, &refusal);

  /* Its jobs would count beside the compiles that they hold. */
  if (format == &sl_format_ninja)
    {
      g_set_error (&refusal, SL_ERROR, SL_ERROR_INVALID,
                   _ ("%s: unpack the build folder to see its jobs"), sl_input_get_name (member));
      leave_out (self, member, NULL, refusal);
      return TRUE;
    }
  if (is_evident_trace (self, member, format))
    *is_used = sl_open_input (self->loader, member, &self->options, error);
  else if (format != NULL && !is_unclaimed (member, format) &&
           (trace = sl_load_input (member, &self->options, SL_LOAD_KEEP_TEXT,
                                   sl_loader_get_job (self->loader), &refusal)) != NULL)
    *is_used = add_documents_of (self, trace, error);
  else if (refusal != NULL && (refusal->domain != SL_ERROR || refusal->code == SL_ERROR_LIMIT))
    g_propagate_error (error, g_steal_pointer (&refusal));
  else
    {
      leave_out (self, member, format, refusal);
      return TRUE;
    }
  self->options.group++;
  return *is_used;
}

static void
explain_emptiness (const Opening *self, GError **error)
{
  g_autoptr (GString) message = g_string_new (NULL);

  /* A table that needs its columns named is asked about as if it were the file. */
  if (g_error_matches (self->refusal, SL_ERROR, SL_ERROR_AMBIGUOUS))
    {
      g_propagate_error (error, g_error_copy (self->refusal));
      return;
    }
  g_string_printf (message, _ ("%s: this archive holds no trace that can be read"), self->name);
  for (guint i = 0; i < MIN (sl_problems_get_length (self->problems), 5); i++)
    {
      g_autofree char *problem = sl_problem_to_string (sl_problems_get (self->problems, i));

      g_string_append_printf (message, "\n%s", problem);
    }
  if (rank_refusal (self->refusal) == 1)
    g_string_append_printf (message, "\n%s", self->refusal->message);
  g_set_error_literal (error, SL_ERROR, SL_ERROR_NOT_A_TRACE, message->str);
}

gboolean
sl_open_archive (SlLoader *loader, SlInput *archive, const SlReadOptions *options, GError **error)
{
  const GPtrArray *parts = sl_loader_get_parts (loader);
  guint first = parts->len;
  g_autoptr (SlProblems) problems = sl_problems_new ();
  g_autoptr (GRegex) drawn_event =
      g_regex_new ("\"ph\"\\s*:\\s*\"[XBbiIC]\"", G_REGEX_RAW, 0, NULL);
  Opening self = { loader, sl_input_get_name (archive), *options, drawn_event, problems, NULL };
  gboolean walked;

  /* The import dialog always names a format, and JSON is its answer for an archive. */
  if (options->format == &sl_format_json)
    self.options.format = NULL;
  self.options.is_for_tables |= sl_read_options_describe_table (options);
  walked = sl_archive_walk (archive, options->encoding, open_member, &self, problems,
                            sl_loader_get_job (loader), error);
  for (guint i = first; i < parts->len; i++)
    ((SlPart *) parts->pdata[i])->document->archive_length = strlen (self.name) + 1;
  if (walked && parts->len == first)
    explain_emptiness (&self, error);
  else if (walked)
    sl_problems_add_all (((SlPart *) parts->pdata[first])->document->problems, problems, 0, 0);
  g_clear_error (&self.refusal);
  return walked && parts->len > first;
}
