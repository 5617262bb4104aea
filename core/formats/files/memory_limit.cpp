#include "core/formats/files/memory_limit.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <tbb/info.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace swarmseg {
namespace {

/// Where one version of control groups keeps its figures.
struct ControlGroupFiles {
    const char* controller; ///< As in /proc/self/cgroup.
    const char* mount;
    const char* limit;
    const char* usedKey; ///< In memory.stat. Cached files are not among it, since they give way.
};

constexpr std::array<ControlGroupFiles, 2> controlGroupVersions{
    {{":memory:/", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"},
     {"0::/", "sys/fs/cgroup", "memory.max", "anon"}}};

/// The number after that word in a file of the kernel; without a word, the first.
std::optional<std::uint64_t> kernelFigure(const std::filesystem::path& file, std::string_view key = {})
{
    std::ifstream in(file);
    for (std::string word; word != key && in >> word;) {
    }
    std::uint64_t number = 0;
    return in >> number ? std::optional(number) : std::nullopt;
}

std::optional<std::filesystem::path> ownControlGroup(const std::filesystem::path& root,
                                                     std::string_view controller)
{
    std::ifstream in(root / "proc/self/cgroup");
    for (std::string line; std::getline(in, line);) {
        if (const std::size_t at = line.find(controller); at != std::string::npos) {
            return line.substr(at + controller.size());
        }
    }
    return std::nullopt;
}

/// Under a cap on the address space, glibc must not reserve 64 MB of it for each thread.
void fitToAddressSpace()
{
#ifdef M_ARENA_MAX
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        mallopt(M_ARENA_MAX, 1); // NOLINT(concurrency-mt-unsafe): there is no second thread yet
    }
#endif
}

} // namespace

std::optional<std::uint64_t> roomInControlGroups(const std::filesystem::path& root)
{
    std::optional<std::uint64_t> least;
    for (const ControlGroupFiles& files : controlGroupVersions) {
        // The limit of each group above holds too. A container sees its own group as the topmost.
        for (auto group = ownControlGroup(root, files.controller); group;
             group = group->has_relative_path() ? std::optional(group->parent_path()) : std::nullopt) {
            const std::filesystem::path folder = root / files.mount / *group;
            if (const auto limit = kernelFigure(folder / files.limit)) {
                const std::uint64_t used = kernelFigure(folder / "memory.stat", files.usedKey).value_or(0);
                const std::uint64_t room = *limit - std::min(used, *limit);
                least = std::min(room, least.value_or(room));
            }
        }
    }
    return least;
}

void limitMemoryToWhatThereIs()
{
    fitToAddressSpace();
    struct sysinfo machine{};
    rlimit limit{};
    if (sysinfo(&machine) != 0 || getrlimit(RLIMIT_DATA, &limit) != 0) {
        return;
    }
    const std::uint64_t installed = (std::uint64_t{machine.totalram} + machine.totalswap) * machine.mem_unit;
    // The limit counts all that may be written to. That includes what is there already, and the threads'
    // stacks, of which little is ever used.
    constexpr std::uint64_t stacksOfCore = std::uint64_t{12} << 20U;
    const std::uint64_t unused = 1024 * kernelFigure("/proc/self/status", "VmData:").value_or(0) +
                                 stacksOfCore * tbb::info::default_concurrency();
    const std::uint64_t room = std::min(installed, roomInControlGroups().value_or(installed));
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, room + unused);
    setrlimit(RLIMIT_DATA, &limit);
}

} // namespace swarmseg
