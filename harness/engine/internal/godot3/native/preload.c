// Preloaded into Godot 3 on Linux, for what no script can reach.
//
// Godot keeps contacts, lights and more in maps whose keys are pointers, so it
// solves and draws them in the order of their addresses. With the C library's
// malloc that order depends on everything that the process has ever allocated
// and freed, the video driver included. Here a small object always lies above the
// living ones of its size, so the order depends only on when each was made.
//
// Godot's own clock, which times auto exposure, videos and double clicks, is
// CLOCK_MONOTONIC_RAW. Here it is what the adapter last said.
//
// The rest saves time: no frame is sent to a display that nobody looks at, and
// no memory is touched for a texture that nothing draws on.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_realloc(void *object, size_t size);
void __libc_free(void *object);
void *__libc_memalign(size_t alignment, size_t size);
// The C library's own memset, under a name that the compiler will not turn back into a call of ours.
void *checked_memset(void *to, int value, size_t size, size_t room) __asm__("__memset_chk");

enum { GRAIN = 16, CLASSES = 256, SMALLEST_BLOCK = 16 << 10 };

// Each size has a region of addresses, which it goes through a block at a time.
// An empty block's memory goes back to the system, and its addresses are never used again.
#define REGION ((uintptr_t)1 << 36)
// So much of a region is made writable at a time.
#define STRETCH ((uintptr_t)4 << 20)

// A block begins with the count of its living objects, and each object lies within one block.
static struct class { uintptr_t block, next; } classes[CLASSES];
static uintptr_t heap, block_size;
static pthread_mutex_t heap_lock = PTHREAD_MUTEX_INITIALIZER;
// Godot's own code. Libraries keep the usual malloc.
static uintptr_t code_start, code_size;

static void lock(void) { pthread_mutex_lock(&heap_lock); }
static void unlock(void) { pthread_mutex_unlock(&heap_lock); }

// The program is the first that the loader lists.
static int find_code(struct dl_phdr_info *program, size_t size, void *unused) {
	for (int i = 0; i < program->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
		if (segment->p_type == PT_LOAD && segment->p_flags & PF_X) {
			code_start = program->dlpi_addr + segment->p_vaddr;
			code_size = segment->p_memsz;
		}
	}
	return 1;
}

__attribute__((constructor)) static void start(void) {
	// A frame's vertex buffers are freed together. Given back to the system, they would be faulted in again for the next.
	mallopt(M_TRIM_THRESHOLD, 64 << 20);
	mallopt(M_MMAP_THRESHOLD, 4 << 20);
	block_size = getpagesize() > SMALLEST_BLOCK ? getpagesize() : SMALLEST_BLOCK;
	void *addresses = mmap(NULL, CLASSES * REGION + STRETCH, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (addresses == MAP_FAILED) {
		return;
	}
	// A huge page would make each region take megabytes.
	madvise(addresses, CLASSES * REGION + STRETCH, MADV_NOHUGEPAGE);
	heap = ((uintptr_t)addresses + STRETCH - 1) & ~(STRETCH - 1);
	pthread_atfork(lock, unlock, unlock);
	dl_iterate_phdr(find_code, NULL);
}

static int is_ours(void *object) { return heap != 0 && (uintptr_t)object - heap < CLASSES * REGION; }
static size_t class_of(void *object) { return ((uintptr_t)object - heap) / REGION; }
static size_t size_of(size_t class) { return (class + 1) * GRAIN; }

// Returns NULL when the region, or the system's memory, is used up.
static void *allocate(size_t index) {
	struct class *class = &classes[index];
	void *object = NULL;
	lock();
	if (class->block == 0 || class->next + size_of(index) > class->block + block_size) {
		uintptr_t region = heap + index * REGION;
		uintptr_t block = class->block == 0 ? region : class->block + block_size;
		if (block == region + REGION || (block % STRETCH == 0 && mprotect((void *)block, STRETCH, PROT_READ | PROT_WRITE) != 0)) {
			goto done;
		}
		*class = (struct class){block, block + GRAIN};
	}
	object = (void *)class->next;
	class->next += size_of(index);
	++*(size_t *)class->block;
done:
	unlock();
	return object;
}

static void *allocate_for(void *caller, size_t size) {
	void *object = NULL;
	if ((uintptr_t)caller - code_start < code_size && size - 1 < CLASSES * GRAIN) {
		object = allocate((size - 1) / GRAIN);
	}
	return object != NULL ? object : __libc_malloc(size);
}

void *malloc(size_t size) { return allocate_for(__builtin_return_address(0), size); }

// llvmpipe clears each texture as it allocates it, and Godot's shadow maps alone are hundreds of megabytes.
enum { LARGE = 1 << 20 };
static void *_Atomic newest_large;

static void forget_large(void *object) {
	if (object == newest_large) {
		newest_large = NULL;
	}
}

int posix_memalign(void **object, size_t alignment, size_t size) {
	void *made = __libc_memalign(alignment, size);
	if (made == NULL) {
		return ENOMEM;
	}
	if (size >= LARGE) {
		newest_large = made;
	}
	*object = made;
	return 0;
}

// The heap's pages read as zeros once they are given back. A shared mapping's would not.
void *memset(void *to, int value, size_t size) {
	if (size >= LARGE && value == 0 && to == newest_large) {
		size_t page = getpagesize(), head = -(uintptr_t)to % page, pages = (size - head) / page * page;
		if (madvise((char *)to + head, pages, MADV_DONTNEED) == 0) {
			checked_memset((char *)to + head + pages, 0, size - head - pages, size);
			size = head;
		}
	}
	return checked_memset(to, value, size, size);
}

void free(void *object) {
	if (!is_ours(object)) {
		forget_large(object);
		__libc_free(object);
		return;
	}
	struct class *class = &classes[class_of(object)];
	uintptr_t block = (uintptr_t)object & ~(block_size - 1);
	lock();
	size_t living = --*(size_t *)block;
	if (block != class->block) {
		if (living == 0) {
			madvise((void *)block, block_size, MADV_DONTNEED);
		}
	} else if (living == 0) {
		class->next = block + GRAIN;
	} else if ((uintptr_t)object + size_of(class_of(object)) == class->next) {
		class->next = (uintptr_t)object;
	}
	unlock();
}

void *realloc(void *object, size_t size) {
	if (!is_ours(object)) {
		forget_large(object);
		return __libc_realloc(object, size);
	}
	size_t had = size_of(class_of(object));
	if (size > 0 && size <= had) {
		return object;
	}
	void *moved = NULL;
	if (size > 0) {
		if ((moved = allocate_for(__builtin_return_address(0), size)) == NULL) {
			return NULL;
		}
		memcpy(moved, object, had);
	}
	free(object);
	return moved;
}

static _Atomic long long clock_usec;

// A script's only way to call C is to ask for a variable, so the time comes as the name of one.
char *getenv(const char *name) {
	static const char prefix[] = "TICKSHOT_CLOCK=";
	if (strncmp(name, prefix, sizeof prefix - 1) != 0) {
		return secure_getenv(name);
	}
	long long usec = 0;
	for (const char *digit = name + sizeof prefix - 1; *digit != '\0'; digit++) {
		usec = usec * 10 + (*digit - '0');
	}
	if (atomic_exchange(&clock_usec, usec) == 0) {
		unsetenv("LD_PRELOAD"); // The programs that the game starts keep their own clock.
	}
	return NULL;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
	if (clock != CLOCK_MONOTONIC_RAW) {
		return syscall(SYS_clock_gettime, clock, time);
	}
	long long usec = clock_usec;
	*time = (struct timespec){usec / 1000000, usec % 1000000 * 1000};
	return 0;
}

// A swap waits twice for the X server. Shots are read from the viewport, so only the plain loop needs one.
void glXSwapBuffers(void *display, unsigned long drawable) {
	static void (*swap)(void *display, unsigned long drawable), (*flush)(void), (*finish)(void);
	static unsigned count;
	if (flush == NULL) {
		const char *frames = getenv("TICKSHOT_FRAMES");
		swap = frames != NULL && strcmp(frames, "full") == 0 ? dlsym(RTLD_NEXT, "glXSwapBuffers") : NULL;
		flush = dlsym(RTLD_NEXT, "glFlush");
		finish = dlsym(RTLD_NEXT, "glFinish");
	}
	if (swap != NULL) {
		swap(display, drawable);
	} else if (++count % 8 == 0) {
		finish(); // Frames that wait to be drawn take memory.
	} else {
		flush();
	}
}
