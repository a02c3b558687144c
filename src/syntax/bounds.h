/* How much text a config may be. Each limit is far above real use, and there to refuse a runaway file quickly. */
#pragma once

#define MEGABYTE (1024U * 1024U)

#define MAX_FILE_MEGABYTES  64U
#define MAX_TOTAL_MEGABYTES 128U /* with all that it includes */
#define MAX_LINE_BYTES      MEGABYTE
#define MAX_BLOCK_DEPTH     32U /* blocks within blocks, across includes */
#define MAX_INCLUDE_DEPTH   16U
#define MAX_INCLUDED_FILES  20000U /* tables too */
#define MAX_NODES           2000000U
#define MAX_TOKENS          (2 * MAX_NODES) /* names, braces and cells, whether or not they make a node */
#define MAX_TABLE_COLUMNS   256U
#define MAX_NAME_BYTES      255U /* keys too */
#define MAX_PATH_BYTES      2048U
#define MAX_PATTERN_VISITS  200000U  /* files and folders that one pattern may match on its way */
#define MAX_LOOK_UPS        1000000U /* of files and folders, for all the audio; and as many for all the includes */
#define MAX_ERRORS          10000U   /* reading stops after this many */

/* libconfig takes quadratic time over a group. The second limit is on the sum of the squares of all of a config's
 * groups. */
#define LARGE_GROUP_MEMBERS 2000U
#define MAX_GROUP_MEMBERS   20000U
