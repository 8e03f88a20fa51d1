#include "base/sl-sort.h"
#include "readers/ninja/sl-ninja-lines.h"

/* Tells the builds of a log apart. Times restart with each, and compacting shuffles the lines, so
 * they go by when their build began: the output's mtime, less the job's own time. */

#define MILLISECOND G_GINT64_CONSTANT (1000000)
#define SLACK (75 * MILLISECOND)
#define CLOSE_SLACK (15 * MILLISECOND)

/* Anything else is a missing output, or not in nanoseconds. */
#define EARLIEST_MTIME G_GINT64_CONSTANT (100000000000000000)
#define LATEST_MTIME G_GINT64_CONSTANT (9000000000000000000)

typedef struct
{
  gint64 epoch;
  gsize line;
} Guess;

/* Guesses that agree. */
typedef struct
{
  gint64 start; /* the time that their build surely covers */
  gint64 end;
  gint64 epoch;
  const SlNinjaLine *line; /* the first */
  gsize first;
  gsize count;
  gboolean has_several_jobs;
} Cluster;

typedef enum
{
  LONE, /* nothing confirms its mtime */
  EARLIER,
  LAST,
} Verdict;

static gboolean
has_mtime (const SlNinjaLine *line)
{
  return line->mtime >= EARLIEST_MTIME && line->mtime <= LATEST_MTIME;
}

static void
make_guesses (const SlVector *lines, guint version, SlVector *guesses)
{
  for (gsize i = 0; i < lines->len; i++)
    {
      const SlNinjaLine *line = &sl_vector_at (lines, SlNinjaLine, i);

      if (has_mtime (line))
        *sl_vector_push (guesses, Guess) =
            (Guess){ line->mtime - (version == 5 ? line->end : line->start) * MILLISECOND, i };
    }
  sl_sort_records (guesses->data, guesses->len, sizeof (Guess), NULL);
}

/* An mtime lies anywhere within its job if a rule restats, so a lone job vouches only for the time
 * from the latest possible epoch to its mtime. */
static Cluster
gather (const SlNinjaLine *lines, const SlVector *guesses, gsize first)
{
  const Guess *all = guesses->data;
  Cluster cluster = { G_MAXINT64, G_MININT64, all[first].epoch, &lines[all[first].line], first,
                      0,          FALSE };
  gint64 latest_end = 0;

  for (gsize i = first;
       i < guesses->len && (i == first || all[i].epoch - all[i - 1].epoch <= SLACK) &&
       all[i].epoch - all[first].epoch <= 2 * SLACK;
       i++)
    {
      const SlNinjaLine *line = &lines[all[i].line];

      cluster.count++;
      cluster.start = MIN (cluster.start, line->mtime - line->start * MILLISECOND);
      cluster.end = MAX (cluster.end, line->mtime);
      cluster.has_several_jobs |= !sl_ninja_lines_share_job (line, &lines[all[first].line]);
      latest_end = MAX (latest_end, all[i].epoch + line->end * MILLISECOND);
    }
  if (cluster.has_several_jobs)
    {
      cluster.start = MIN (cluster.start, all[first].epoch);
      cluster.end = MAX (cluster.end, latest_end);
    }
  return cluster;
}

/* From version 6 on, the mtime of a rule that restats is that of its output, and so near its end. A
 * job that starts at once may as well be a build of its own, so it must fit closely. */
static gboolean
is_restat_job_of (const Cluster *cluster, const Cluster *build)
{
  const SlNinjaLine *line = cluster->line;
  gint64 slack = line->start * MILLISECOND > SLACK ? SLACK : CLOSE_SLACK;

  return !cluster->has_several_jobs &&
         ABS (line->mtime - line->end * MILLISECOND - build->epoch) <= slack;
}

/* Builds in one folder do not overlap, so clusters that do are one. Returns the first cluster of
 * the last build. */
static gsize
join_clusters (const SlVector *clusters, guint *n_builds, gsize *n_confirmed)
{
  gint64 end = G_MININT64;
  gsize first = 0;

  for (gsize i = 0; i < clusters->len; i++)
    {
      const Cluster *cluster = &sl_vector_at (clusters, Cluster, i);

      if (cluster->start + SLACK >= end && cluster->end > end &&
          (i == 0 || !is_restat_job_of (cluster, &sl_vector_at (clusters, Cluster, first))))
        {
          ++*n_builds;
          first = i;
        }
      *n_confirmed += cluster->has_several_jobs || first < i ? cluster->count : 0;
      end = MAX (end, cluster->end);
    }
  return first;
}

/* The simple rule: a smaller end, or an output that comes again, starts a new build. */
static gsize
find_last_run (const SlVector *lines, guint *n_builds)
{
  g_autoptr (GHashTable) outputs = g_hash_table_new (g_str_hash, g_str_equal);
  const SlNinjaLine *all = lines->data;
  gsize first = 0;

  *n_builds = 1;
  for (gsize i = 0; i < lines->len; i++)
    {
      const SlNinjaLine *earlier = g_hash_table_lookup (outputs, all[i].output);

      if (i > 0 && (all[i].end < all[i - 1].end || (earlier != NULL && earlier >= all + first)))
        {
          ++*n_builds;
          first = i;
        }
      g_hash_table_insert (outputs, (char *) all[i].output, (gpointer) &all[i]);
    }
  return first;
}

/* CMake's targets that one runs on their own, and its own run. */
static gboolean
is_errand (const SlNinjaLine *line)
{
  return g_str_has_suffix (line->output, ".util") || g_str_equal (line->output, "clean") ||
         g_str_equal (line->output, "help") || g_str_equal (line->output, "build.ninja");
}

/* Ninja appends, so until the log is compacted the lines of a build stand together, by their ends.
 * FALSE if the last build's do not. */
static gboolean
find_block (const SlVector *lines, const guint8 *verdicts, gsize *first, gsize *end)
{
  const SlNinjaLine *all = lines->data;

  *first = (gsize) ((const guint8 *) memchr (verdicts, LAST, lines->len) - verdicts);
  for (*end = *first + 1;
       *end < lines->len && verdicts[*end] != EARLIER && all[*end].end >= all[*end - 1].end;)
    ++*end;
  while (*first > 0 && verdicts[*first - 1] == LONE && all[*first - 1].end <= all[*first].end &&
         (all[*first - 1].end <= all[*first].start || !has_mtime (&all[*first - 1]) ||
          sl_ninja_lines_share_job (&all[*first - 1], &all[*first])))
    --*first;
  return memchr (verdicts + *end, LAST, lines->len - *end) == NULL;
}

/* A job with a stale mtime, such as a copy, or with none belongs to the block that it stands in. In
 * a shuffled log of one build, it belongs to that unless it may have been a build itself. Returns
 * how many had passed for builds. */
static guint
adopt_lone_lines (const SlVector *lines, guint8 *verdicts)
{
  g_autoptr (GHashTable) outputs = g_hash_table_new (g_str_hash, g_str_equal);
  const SlNinjaLine *all = lines->data;
  gboolean is_only_build = memchr (verdicts, EARLIER, lines->len) == NULL;
  gsize first;
  gsize end;
  gboolean has_block = find_block (lines, verdicts, &first, &end);
  guint count = 0;

  for (gsize i = 0; i < lines->len; i++)
    if (verdicts[i] == LAST)
      g_hash_table_add (outputs, (char *) all[i].output);
  for (gsize i = 0; i < lines->len; i++)
    if (verdicts[i] == LONE &&
        (!is_errand (&all[i]) ||
         (has_block && i > first && all[i].start * MILLISECOND > SLACK && !has_mtime (&all[i]))) &&
        (has_block
             ? i >= first && i < end
             : is_only_build && (!has_mtime (&all[i]) || all[i].start * MILLISECOND > SLACK)) &&
        g_hash_table_add (outputs, (char *) all[i].output))
      {
        verdicts[i] = LAST;
        count +=
            has_mtime (&all[i]) && (i == 0 || !sl_ninja_lines_share_job (&all[i - 1], &all[i]));
      }
  return count;
}

/* FALSE if the epochs say nothing. */
static gboolean
judge_by_epochs (const SlVector *lines, guint version, guint8 *verdicts, SlNinjaBuild *build)
{
  g_auto (SlVector) guesses = { 0 };
  g_auto (SlVector) clusters = { 0 };
  gsize n_confirmed = 0;
  gsize largest = 0;
  guint n_builds = 0;
  gsize last;
  Cluster cluster;

  make_guesses (lines, version, &guesses);
  for (gsize i = 0; i < guesses.len; i += cluster.count)
    {
      cluster = gather (lines->data, &guesses, i);

      /* Running CMake gives its old line a new mtime. */
      if (cluster.has_several_jobs || !g_str_equal (cluster.line->output, "build.ninja") ||
          lines->len == 1)
        *sl_vector_push (&clusters, Cluster) = cluster;
    }
  sl_sort_records (clusters.data, clusters.len, sizeof (Cluster), NULL);
  last = join_clusters (&clusters, &n_builds, &n_confirmed);
  if (n_builds == 0 || (n_builds > 2 && 4 * n_confirmed < guesses.len))
    return FALSE;
  for (gsize i = 0; i < clusters.len; i++)
    {
      const Guess *own =
          &sl_vector_at (&guesses, Guess, (cluster = sl_vector_at (&clusters, Cluster, i)).first);

      for (gsize k = 0; k < cluster.count; k++)
        verdicts[own[k].line] = i >= last ? LAST : cluster.has_several_jobs ? EARLIER : LONE;
      if (i >= last && cluster.count > largest)
        {
          largest = cluster.count;
          build->epoch = own[cluster.count / 2].epoch;
        }
    }
  build->n_earlier = n_builds - 1;
  n_builds = adopt_lone_lines (lines, verdicts);
  build->n_earlier -= MIN (build->n_earlier, n_builds);
  return TRUE;
}

static gboolean
repeats_an_output (const SlVector *lines)
{
  g_autoptr (GHashTable) outputs = g_hash_table_new (g_str_hash, g_str_equal);

  for (gsize i = 0; i < lines->len; i++)
    if (!g_hash_table_add (outputs, (char *) sl_vector_at (lines, SlNinjaLine, i).output))
      return TRUE;
  return FALSE;
}

/* A compiler may go on long after it has written its output. */
static gboolean
was_written_in (const SlNinjaLine *line, gint64 epoch)
{
  return has_mtime (line) && line->mtime - epoch >= line->start * MILLISECOND &&
         line->mtime - epoch <= line->end * MILLISECOND + SLACK;
}

static SlNinjaBuild
keep_by_epochs (SlVector *lines, guint version)
{
  g_autofree guint8 *verdicts = g_new0 (guint8, lines->len);
  SlNinjaLine *all = lines->data;
  SlNinjaBuild build = { 0 };
  guint n_runs;
  gsize run = find_last_run (lines, &n_runs);
  gsize n_kept = 0;

  build.has_epoch = judge_by_epochs (lines, version, verdicts, &build);
  if (!build.has_epoch)
    build.n_earlier = n_runs - 1;
  for (gsize i = 0; i < lines->len; i++)
    if (build.has_epoch ? verdicts[i] == LAST || (i >= run && was_written_in (&all[i], build.epoch))
                        : i >= run)
      all[n_kept++] = all[i];
  lines->len = n_kept;
  return build;
}

/* A build that follows another at once may seem to overlap it, but none makes an output twice. */
SlNinjaBuild
sl_ninja_keep_last_build (SlVector *lines, guint version)
{
  g_auto (SlVector) last_run = { 0 };
  guint n_runs;
  gsize run = find_last_run (lines, &n_runs);
  SlNinjaBuild build;
  guint n_earlier;

  sl_vector_append (&last_run, sizeof (SlNinjaLine), &sl_vector_at (lines, SlNinjaLine, run),
                    lines->len - run);
  build = keep_by_epochs (lines, version);
  if (!repeats_an_output (lines))
    return build;
  n_earlier = build.n_earlier + 1;
  lines->len = 0;
  sl_vector_append (lines, sizeof (SlNinjaLine), last_run.data, last_run.len);
  build = keep_by_epochs (lines, version);
  build.n_earlier += n_earlier;
  return build;
}
