#pragma once

#include "model/sl-trace.h"

/* A marker, whose time has no length, or a measurement. Neither text is markup or NULL. */
typedef struct
{
  SlRange time;
  char *name;
  char *text;
} SlNote;

/* A list is a GArray of SlNote, sorted by time, with one note at most for each. */
GArray *sl_notes_new (void);

/* If there is a note at @time, whatever it does not say yet is added to it. */
void sl_notes_add (GArray *notes, SlRange time, const char *name, const char *text);
void sl_notes_add_all (GArray *notes, const GArray *others);
GArray *sl_notes_copy (const GArray *notes);
void sl_notes_remove (GArray *notes, SlRange time);

/* NULL if there is none. */
const SlNote *sl_notes_find (const GArray *notes, SlRange time);
gboolean sl_notes_equal (const GArray *one, const GArray *other);
guint sl_notes_count_worded (const GArray *notes);

static inline gboolean
sl_note_is_marker (const SlNote *note)
{
  return note->time.start == note->time.end;
}

/* Whether it is more than a bare marker. */
static inline gboolean
sl_note_is_worded (const SlNote *note)
{
  return *note->name != '\0' || *note->text != '\0' || !sl_note_is_marker (note);
}

/* One short line: its name or else the start of its text, and a measurement's length. */
char *sl_note_dup_label (const SlNote *note, SlTrace *trace);

/* Its whole name, or what kind it is, and a measurement's length. */
char *sl_note_dup_heading (const SlNote *note, SlTrace *trace);

/* Its text with its line breaks, fit to be shown, and cut after @max_characters. */
char *sl_note_dup_text (const SlNote *note, glong max_characters);
