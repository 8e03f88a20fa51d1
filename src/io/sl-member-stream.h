#pragma once

#include <archive.h>
#include <gio/gio.h>

/* The data of an archive's current member. Damage ends the stream early, after everything before
 * it was delivered. */
#define SL_TYPE_MEMBER_STREAM (sl_member_stream_get_type ())
G_DECLARE_FINAL_TYPE (SlMemberStream, sl_member_stream, SL, MEMBER_STREAM, GInputStream)

/* @read_error is where the archive's read callback leaves its failure. */
SlMemberStream *sl_member_stream_new (struct archive *archive, GError *const *read_error);

/* ARCHIVE_OK unless it ended early. */
int sl_member_stream_get_status (SlMemberStream *stream);
