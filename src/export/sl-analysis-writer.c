#include "export/sl-analysis-writer.h"

#include "analysis/sl-figures.h"
#include "base/sl-decimal.h"

#define ALL G_MAXUINT

typedef void (*WriteRow) (SlAnalysisWriter *self, gconstpointer row, gconstpointer context);

static void
separate (SlAnalysisWriter *self)
{
  if (strchr ("{[ ", self->out->str[self->out->len - 1]) == NULL)
    g_string_append (self->out, ", ");
}

static GString *
put_key (SlAnalysisWriter *self, const char *key)
{
  separate (self);
  return g_string_append (g_string_append (g_string_append_c (self->out, '"'), key), "\": ");
}

static void
put_text (SlAnalysisWriter *self, const char *key, const char *text)
{
  sl_json_write_string (put_key (self, key), text, -1);
}

static void
put_count (SlAnalysisWriter *self, const char *key, guint64 count)
{
  sl_decimal_write (put_key (self, key), count, 0);
}

static void
put_time (SlAnalysisWriter *self, const char *key, SlTimeSum time)
{
  sl_time_write (put_key (self, key), self->axis, time);
}

static void
put_fraction (SlAnalysisWriter *self, const char *key, SlTimeSum part, SlTimeSum whole)
{
  sl_decimal_write (put_key (self, key), whole > 0 ? sl_divide_rounded (part * 1000000, whole) : 0,
                    6);
}

/* Puts the report's next member on a line of its own. */
static SlAnalysisWriter *
on_new_line (SlAnalysisWriter *self)
{
  g_string_append (self->out, ",\n  ");
  return self;
}

static void
add_list (SlAnalysisWriter *self,
          const char *key,
          const GArray *rows,
          guint limit,
          WriteRow write,
          gconstpointer context)
{
  gsize size = g_array_get_element_size ((GArray *) rows);

  limit = MIN (limit, rows->len);
  g_string_append_c (put_key (on_new_line (self), key), '[');
  for (guint i = 0; i < limit; i++)
    {
      g_string_append (self->out, i > 0 ? ",\n    {" : "\n    {");
      write (self, rows->data + i * size, context);
      g_string_append_c (self->out, '}');
    }
  g_string_append (self->out, limit > 0 ? "\n  ]" : "]");
}

void
sl_analysis_writer_begin (SlAnalysisWriter *self)
{
  g_string_append (self->out, "{\n  ");
  put_text (self, "unit", sl_unit_get_id (sl_axis_get_unit (self->axis)));
}

void
sl_analysis_writer_end (SlAnalysisWriter *self)
{
  g_string_append (self->out, "\n}\n");
}

void
sl_analysis_writer_add_count (SlAnalysisWriter *self, const char *key, guint64 count)
{
  put_count (on_new_line (self), key, count);
}

void
sl_analysis_writer_add_text (SlAnalysisWriter *self, const char *key, const char *text)
{
  put_text (on_new_line (self), key, text);
}

static void
put_cost (SlAnalysisWriter *self, const SlCost *cost)
{
  put_count (self, "count", cost->count);
  put_time (self, "total", cost->total);
  put_time (self, "self", cost->self);
}

static void
write_build_row (SlAnalysisWriter *self, gconstpointer data, gconstpointer context)
{
  const SlBuildRow *row = data;

  put_text (self, "name", row->name);
  put_cost (self, &row->cost);
  put_time (self, "mean", sl_mean (self->axis, row->cost.total, row->cost.count));
}

static void
write_chain (SlAnalysisWriter *self, const SlChain *chain)
{
  g_autofree const char **includers = sl_chain_dup_includers (chain);

  separate (self);
  g_string_append_c (self->out, '{');
  put_count (self, "count", chain->count);
  put_time (self, "total", chain->total);
  g_string_append_c (put_key (self, "through"), '[');
  for (gsize i = 0; includers[i] != NULL; i++)
    {
      separate (self);
      sl_json_write_string (self->out, includers[i], -1);
    }
  g_string_append (self->out, "]}");
}

static void
write_header (SlAnalysisWriter *self, gconstpointer row, gconstpointer build)
{
  const GPtrArray *chains = sl_build_get_chains ((SlBuild *) build, row);

  write_build_row (self, row, NULL);
  g_string_append_c (put_key (self, "chains"), '[');
  for (guint i = 0; i < chains->len; i++)
    write_chain (self, chains->pdata[i]);
  g_string_append_c (self->out, ']');
}

static void
write_compile (SlAnalysisWriter *self, gconstpointer data, gconstpointer context)
{
  const SlCompile *compile = data;

  put_text (self, "name", compile->name);
  put_time (self, "compile_time", compile->compile);
  put_time (self, "frontend_time", compile->frontend);
  put_time (self, "backend_time", compile->backend);
  put_time (self, "template_time", compile->templates);
  put_time (self, "header_time", compile->headers);
}

static void
write_occurrence (SlAnalysisWriter *self, gconstpointer data, gconstpointer build)
{
  const SlOccurrence *occurrence = data;

  put_text (self, "name", occurrence->name);
  put_text (self, "file", sl_build_get_file_name ((SlBuild *) build, occurrence->file));
  put_time (self, "start", occurrence->range.start);
  put_time (self, "duration", occurrence->range.end - occurrence->range.start);
  put_time (self, "self", occurrence->self);
}

void
sl_analysis_writer_add_build (SlAnalysisWriter *self, SlBuild *build)
{
  const SlCompile *sums = sl_build_get_sums (build);

  put_count (on_new_line (self), "files", sl_build_get_compiles (build)->len);
  put_count (on_new_line (self), "events", sums->events);
  put_count (on_new_line (self), "bytes", sums->size);
  put_time (on_new_line (self), "compile_time", sums->compile);
  put_time (on_new_line (self), "frontend_time", sums->frontend);
  put_time (on_new_line (self), "backend_time", sums->backend);
  put_time (on_new_line (self), "header_time", sums->headers);
  put_count (on_new_line (self), "template_count", sums->template_count);
  put_time (on_new_line (self), "template_time", sums->templates);
  add_list (self, "slowest_files", sl_build_get_compiles (build), self->top, write_compile, NULL);
  add_list (self, "slowest_instantiations", sl_build_get_slowest_instantiations (build), self->top,
            write_occurrence, build);
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    add_list (self, sl_subject_get_list_id (subject), sl_build_get_rows (build, subject), self->top,
              subject == SL_SUBJECT_HEADER ? write_header : write_build_row, build);
}

static void
write_file_as_lane (SlAnalysisWriter *self, gconstpointer data, gconstpointer context)
{
  const SlCompile *compile = data;

  put_text (self, "name", compile->name);
  put_time (self, "busy", compile->busy);
}

void
sl_analysis_writer_add_files_as_lanes (SlAnalysisWriter *self, SlBuild *build)
{
  add_list (self, "lanes", sl_build_get_compiles (build), ALL, write_file_as_lane, NULL);
}

static void
put_lane (SlAnalysisWriter *self, SlThread *thread)
{
  SlProcess *process = sl_thread_get_process (thread);

  sl_id_text_write_json (put_key (self, "pid"), sl_process_get_id (process));
  if (sl_thread_is_async (thread))
    g_string_append (put_key (self, "tid"), "null");
  else
    sl_id_text_write_json (put_key (self, "tid"), sl_thread_get_id (thread));
  put_text (self, "process", sl_process_get_name (process));
  put_text (self, "thread", sl_thread_get_name (thread));
}

static void
write_lane (SlAnalysisWriter *self, gconstpointer data, gconstpointer context)
{
  const SlBusyLane *lane = data;
  const SlRange *range = context;

  put_lane (self, lane->thread);
  put_time (self, "busy", lane->busy);
  if (range != NULL)
    put_fraction (self, "utilization", lane->busy, range->end - range->start);
}

static void
write_gap (SlAnalysisWriter *self, gconstpointer data, gconstpointer context)
{
  const SlGap *gap = data;

  put_lane (self, gap->thread);
  put_time (self, "start", gap->range.start);
  put_time (self, "duration", gap->range.end - gap->range.start);
}

void
sl_analysis_writer_add_lanes (SlAnalysisWriter *self, const SlLaneUse *use)
{
  put_time (on_new_line (self), "start", use->range.start);
  put_time (on_new_line (self), "end", use->range.end);
  add_list (self, "lanes", use->lanes, ALL, write_lane, &use->range);
  add_list (self, "gaps", use->gaps, self->top, write_gap, NULL);
}

static void
write_overlap (SlAnalysisWriter *self, gconstpointer data, gconstpointer context)
{
  const SlOverlap *overlap = data;

  put_time (self, "overlap", overlap->both);
  g_string_append (put_key (self, "lanes"), "[{");
  write_lane (self, &overlap->one, NULL);
  g_string_append (self->out, "}, {");
  write_lane (self, &overlap->other, NULL);
  g_string_append (self->out, "}]");
}

void
sl_analysis_writer_add_overlaps (SlAnalysisWriter *self, const GArray *overlaps)
{
  add_list (self, "overlaps", overlaps, self->top, write_overlap, NULL);
}

static void
write_kernel (SlAnalysisWriter *self, gconstpointer data, gconstpointer context)
{
  const SlKernel *kernel = data;

  put_text (self, "process", sl_process_get_name (kernel->process));
  put_count (self, "count", kernel->count);
  put_time (self, "first", kernel->first);
  put_time (self, "min", kernel->min);
  put_time (self, "mean", kernel->mean);
  put_time (self, "max", kernel->max);
  put_time (self, "total", kernel->total);
  g_string_append_c (put_key (self, "signals"), '[');
  for (guint i = 0; i < kernel->signals->len; i++)
    {
      const SlSignal *signal = &g_array_index (kernel->signals, SlSignal, i);

      g_string_append (self->out, i > 0 ? ", {" : "{");
      put_text (self, "name", sl_thread_get_name (signal->thread));
      put_time (self, "time", signal->time);
      put_fraction (self, "share", signal->time, kernel->total);
      g_string_append_c (self->out, '}');
    }
  g_string_append_c (self->out, ']');
}

void
sl_analysis_writer_add_kernels (SlAnalysisWriter *self, const GArray *kernels)
{
  add_list (self, "kernels", kernels, ALL, write_kernel, NULL);
}

static void
put_side (SlAnalysisWriter *self, const char *key, const SlCost *cost)
{
  g_string_append_c (put_key (self, key), '{');
  put_cost (self, cost);
  g_string_append_c (self->out, '}');
}

static void
write_change (SlAnalysisWriter *self, gconstpointer data, gconstpointer context)
{
  const SlChange *change = data;

  put_text (self, "name", change->name);
  put_text (self, "kind", sl_subject_get_id (change->subject));
  put_side (self, "before", &change->before);
  put_side (self, "after", &change->after);
}

static void
add_shared_files (SlAnalysisWriter *self,
                  const char *length_key,
                  const char *list_key,
                  const SlSharedFiles *files)
{
  if (files->unmatched == NULL)
    return;
  put_time (on_new_line (self), length_key, files->length);
  g_string_append_c (put_key (on_new_line (self), list_key), '[');
  for (guint i = 0; i < files->unmatched->len; i++)
    {
      separate (self);
      sl_json_write_string (self->out, files->unmatched->pdata[i], -1);
    }
  g_string_append_c (self->out, ']');
}

void
sl_analysis_writer_add_comparison (SlAnalysisWriter *self, const SlComparison *comparison)
{
  put_time (on_new_line (self), "before_length", comparison->before_length);
  put_time (on_new_line (self), "after_length", comparison->after_length);
  add_shared_files (self, "before_shared_length", "only_before", &comparison->before_files);
  add_shared_files (self, "after_shared_length", "only_after", &comparison->after_files);
  add_list (self, "names", comparison->names, self->top, write_change, NULL);
  for (SlSubject subject = 0; comparison->is_build && subject < SL_N_SUBJECTS; subject++)
    add_list (self, sl_subject_get_list_id (subject), comparison->by_subject[subject], self->top,
              write_change, NULL);
}
