// Preloaded into a GTK program, it appends each turn of the main loop to the file $FRAMES: the
// microseconds from one wait to the next, and whether a frame was painted in them.
#include <gtk/gtk.h>

static FILE *out;
static gint64 woken;
static gboolean painted;

static gboolean note_paint(GSignalInvocationHint *, guint, const GValue *, gpointer) {
    return painted = TRUE;
}

static gint wait_timed(GPollFD *files, guint count, gint timeout) {
    if (woken) {
        fprintf(out, "%ld %d\n", (long)(g_get_monotonic_time() - woken), painted);
    } else {
        g_type_class_ref(GDK_TYPE_FRAME_CLOCK);
        g_signal_add_emission_hook(g_signal_lookup("paint", GDK_TYPE_FRAME_CLOCK), 0, note_paint, NULL, NULL);
    }
    gint ready = g_poll(files, count, timeout);
    woken = g_get_monotonic_time();
    painted = FALSE;
    return ready;
}

__attribute__((constructor)) static void begin(void) {
    out = fopen(g_getenv("FRAMES"), "a");
    setlinebuf(out);
    g_main_context_set_poll_func(NULL, wait_timed);
}
