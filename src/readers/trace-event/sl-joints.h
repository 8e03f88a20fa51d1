#pragma once

#include "base/sl-bytes.h"

/* A joint is all that stands between two values of an object, such as `, "ts": `, or before the
 * first or after the last. A program writes its events alike, so comparing with the joint that came
 * next last time saves reading a key. */

#define SL_JOINT_SLOTS 64
#define SL_JOINTS_PER_SLOT 2
#define SL_NO_WIDTH_YET G_MAXUINT32

/* A bit for each byte of a half, and one that only a learned joint has. */
#define SL_JOINT_MATCHES ((2U << SL_BYTES_WIDTH) - 1)

typedef struct _SlJoint SlJoint;

struct _SlJoint
{
  char text[2 * SL_BYTES_WIDTH];
  guint32 ignored[2]; /* for each half: the bits of SL_JOINT_MATCHES that its bytes do not give */
  guint32 length;
  guint32 width; /* that the next value has always had; 0 if it varies */
  SlJoint *next; /* the slot of those that have come after it */
  guint field;   /* of the next value */
  guint bit;     /* 1 << field */
};

/* Slot 0 holds those that open the object. All zeros holds none. */
typedef struct
{
  SlJoint slots[SL_JOINT_SLOTS][SL_JOINTS_PER_SLOT];
} SlJoints;

/* Puts a joint first in its @slot, unless it is too long. @text is padded. */
static inline void
sl_joint_learn (SlJoint *slot, const SlJoint *joint, const char *text)
{
  guint64 unused;

  if (joint->length > sizeof joint->text)
    return;
  memmove (slot + 1, slot, (SL_JOINTS_PER_SLOT - 1) * sizeof *slot);
  *slot = *joint;
  memcpy (slot->text, text, sizeof slot->text);
  unused = G_MAXUINT64 << joint->length;
  slot->ignored[0] = (guint32) (unused | 1U << SL_BYTES_WIDTH) & SL_JOINT_MATCHES;
  slot->ignored[1] = (guint32) (unused >> SL_BYTES_WIDTH) & SL_JOINT_MATCHES;
}

static inline gboolean
sl_joint_is_at (const SlJoint *joint, const char *p)
{
  return (sl_bytes_agree (p, joint->text) | joint->ignored[0]) == SL_JOINT_MATCHES &&
         (G_LIKELY (joint->length <= SL_BYTES_WIDTH) ||
          (sl_bytes_agree (p + SL_BYTES_WIDTH, joint->text + SL_BYTES_WIDTH) | joint->ignored[1]) ==
              SL_JOINT_MATCHES);
}

/* Returns @end. Where values have one width, the processor can go on from a guess, while it still
 * searches for the end that confirms it. */
static inline const char *
sl_joint_end_value (SlJoint *joint, const char *value, const char *end)
{
  gsize width = joint->width;
  gsize same = width;

  /* Or else the compiler would use the end in place of the guess. */
  __asm__("" : "+r"(same));
  if (width == (gsize) (end - value))
    return value + same;
  joint->width = joint->width == SL_NO_WIDTH_YET ? (guint32) (end - value) : 0;
  return end;
}
