#pragma once

#include "app/tabs/sl-trace-tab.h"
#include "export/sl-picture.h"

/* A picture of a chart, to be made in the background. */
typedef struct
{
  SlChart *chart;
  SlPictureOptions options;
  char *title;
  GByteArray *bytes;
} SlPictureRequest;

/* Of the time in view, with the default options. */
SlPictureRequest *sl_picture_request_new (SlView *view, const char *title);
void sl_picture_request_free (SlPictureRequest *request);

/* Each takes @request. The extension of @file, if it is a picture's, overrules the chosen format.
 */
void sl_picture_request_save (SlPictureRequest *request, SlTraceTab *tab, GFile *file);
void sl_picture_request_copy (SlPictureRequest *request, SlTraceTab *tab);
