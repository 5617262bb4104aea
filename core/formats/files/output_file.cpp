#include "core/formats/files/output_file.h"

#include "core/engine/base/errors.h"
#include "core/formats/files/open_file.h"

#include <QBuffer>
#include <QByteArrayView>
#include <QFile>
#include <QIODevice>
#include <QSaveFile>
#include <QUuid>
#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace swarmseg {
namespace {

/// Remembers the first write that failed. By itself, Qt 6.4 commits a file that a full disk has cut short: it
/// overlooks a partial write, and a buffer that it cannot flush.
class CheckedSaveFile final : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

    void save(const std::function<void(QIODevice&)>& fill)
    {
        if (!open(WriteOnly | Unbuffered)) {
            throw Refusal(errorString().toStdString());
        }
        fill(*this);
        if (!fault_.empty() || !commit()) {
            throw Refusal(fault_.empty() ? errorString().toStdString() : fault_);
        }
    }

protected:
    qint64 writeData(const char* data, qint64 size) override
    {
        for (qint64 done = 0; done < size && fault_.empty();) {
            const qint64 more = QSaveFile::writeData(data + done, size - done);
            fault_ = more > 0 ? "" : errorString().toStdString();
            done += more;
        }
        return size; // Encoders need not know: told of a fault, they print it and leak.
    }

private:
    std::string fault_;
};

/// Through memory, since some encoders go back in what they have written.
void sendToStream(const Path& stream, const std::function<void(QIODevice&)>& write)
{
    QBuffer whole;
    whole.open(QIODevice::ReadWrite);
    write(whole);
    OpenFile(stream, O_WRONLY).writeAll({whole.data().constData(), static_cast<std::size_t>(whole.size())});
}

/// Qt saves under a name that it can spell, and the system gives the file its real one.
void saveUnderForeignName(const Path& file, const std::function<void(QIODevice&)>& write)
{
    const OpenFile folder(file.parent_path());
    const Path staged =
        Path(folder.alias()) / (".swarmseg-" + QUuid::createUuid().toString(QUuid::Id128).toStdString());
    CheckedSaveFile(staged.c_str()).save(write);
    std::error_code error;
    std::filesystem::rename(staged, file, error);
    if (error) {
        QFile::remove(staged);
        throw Refusal(error.message());
    }
}

} // namespace

void writeFile(const Path& file, const std::function<void(QIODevice&)>& write)
{
    try {
        std::error_code ignored;
        const Path real = realPath(file);
        if (std::filesystem::is_other(file, ignored)) {
            sendToStream(file, write);
        } else if (escapedText(real.native()) != real.native()) {
            saveUnderForeignName(real, write);
        } else {
            CheckedSaveFile(real.c_str()).save(write);
        }
    } catch (const Refusal& refusal) {
        throw Failure("write", file, refusal.what());
    } catch (const Failure& failure) {
        throw Failure("write", file, failure.what());
    }
}

void appendText(const Path& file, std::string_view text)
{
    try {
        OpenFile(file, O_WRONLY | O_APPEND | O_CREAT).writeAll(text);
    } catch (const Refusal& refusal) {
        throw Failure("write", file, refusal.what());
    }
}

void put(QIODevice& device, std::string_view bytes)
{
    if (device.write(bytes.data(), static_cast<qint64>(bytes.size())) < 0) {
        throw Failure(device.errorString().toStdString());
    }
}

void putInOrder(QIODevice& device, std::size_t count, const std::function<std::string(std::size_t)>& textOf)
{
    std::size_t next = 0;
    const auto take = [&](tbb::flow_control& flow) {
        if (next == count) {
            flow.stop();
        }
        return next++;
    };
    tbb::parallel_pipeline(
        std::size_t{4} * tbb::this_task_arena::max_concurrency(),
        tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, take) &
            tbb::make_filter<std::size_t, std::string>(tbb::filter_mode::parallel, textOf) &
            tbb::make_filter<std::string, void>(tbb::filter_mode::serial_in_order,
                                                [&](const std::string& text) { put(device, text); }));
}

void writeText(const Path& file, std::string_view text)
{
    writeFile(file, [&](QIODevice& device) { put(device, text); });
}

void createFolder(const Path& folder)
{
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw Failure("create the folder", folder, error.message());
    }
}

void checkOutputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs)
{
    std::set<Path> read;
    std::ranges::transform(inputs, std::inserter(read, read.end()), realPath);
    std::set<Path> written;
    for (const Path& output : outputs) {
        if (output.empty()) {
            continue;
        }
        const Path real = realPath(output);
        if (read.contains(real)) {
            throw Failure("write", output, "it is an input, and would be lost");
        }
        if (!written.insert(real).second) {
            throw Failure("write", output, "two outputs have this name");
        }
    }
}

Path realPath(const Path& path)
{
    std::error_code ignored; // Such a path fails with a better message when it is used.
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
    return real.empty() ? path.lexically_normal() : real;
}

} // namespace swarmseg
