#pragma once

#include <glib.h>

/* What was skipped or guessed. Repeats of one message in one file are one problem, which keeps its
 * first few places. One thread writes; once it is done, any may read. */
typedef struct _SlProblems SlProblems;

#define SL_PROBLEM_MAX_PLACES 20

typedef struct
{
  guint64 line;   /* from 1; 0 if unknown */
  guint64 column; /* in bytes, from 1; 0 if unknown */
  char *excerpt;  /* printable; may be NULL */
} SlPlace;

typedef struct
{
  char *file;
  char *message;
  guint64 count;
  gboolean is_loss; /* events may be missing because of it */
  guint n_places;
  SlPlace places[SL_PROBLEM_MAX_PLACES];
} SlProblem;

SlProblems *sl_problems_new (void);
void sl_problems_free (SlProblems *problems);

/* Records @count occurrences. @place, which is copied, is the first one's and may be NULL. Keep
 * whatever varies out of @message and in the excerpt, so that repeats group. */
void sl_problems_add (SlProblems *problems,
                      const char *file,
                      const char *message,
                      const SlPlace *place,
                      guint64 count);

/* The same for what may have cost events. */
void sl_problems_add_loss (SlProblems *problems,
                           const char *file,
                           const char *message,
                           const SlPlace *place,
                           guint64 count);

/* Adds all of @other, with its lines moved down by @lines, and the columns of its first line moved
 * right by @columns. */
void sl_problems_add_all (SlProblems *problems,
                          const SlProblems *other,
                          guint64 lines,
                          guint64 columns);

guint sl_problems_get_length (const SlProblems *problems);
const SlProblem *sl_problems_get (const SlProblems *problems, guint index);
guint64 sl_problems_get_total (const SlProblems *problems);

/* The first that may have cost events, or NULL. */
const SlProblem *sl_problems_find_loss (const SlProblems *problems);

/* "FILE:LINE: text" for the first place, and the count if there are more. */
char *sl_problem_to_string (const SlProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlProblems, sl_problems_free)
