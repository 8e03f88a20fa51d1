#pragma once

/* Adopts the user's locale and finds the translations. A program calls it first. */
void sl_i18n_init (void);
