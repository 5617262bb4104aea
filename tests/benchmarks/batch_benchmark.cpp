// "apply" over 200 photos, beside only decoding them on the same cores.
#include "core/engine/base/parallel.h"
#include "core/formats/images/photo_reader.h"
#include "tests/benchmarks/measuring.h"
#include "tests/support/fixtures.h"

#include <QCoreApplication>
#include <QTemporaryDir>
#include <cstdio>
#include <print>
#include <sys/resource.h>

using namespace swarmseg;
using namespace swarmseg::bench;

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QFileInfoList originals = argc == 2 ? photosIn(argv[1]) : QFileInfoList();
    if (originals.isEmpty()) {
        std::puts("Usage: batch_benchmark FOLDER_OF_PHOTOS");
        return 2;
    }
    const QTemporaryDir folder;
    QStringList photos;
    for (int index = 0; index < 200; ++index) {
        photos << folder.filePath(QString::number(index));
        QFile::link(originals[index % originals.size()].absoluteFilePath(), photos.last());
    }
    const QString recipe = folder.filePath("recipe.json");
    test::runCli(QStringList{"fit", "-o", recipe} + photos.mid(0, 3));

    const auto apply = [&](const QString& name, const QStringList& arguments) {
        const double milliseconds = medianMilliseconds(1, [&](int) {
            test::runCli(QStringList{"apply", recipe, "-o", folder.filePath(name)} + arguments);
        });
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        std::println("{:14} {:6.2f} s, peak memory so far {} MB", qPrintable(name), milliseconds / 1000,
                     usage.ru_maxrss / 1024);
    };
    apply("20 photos", photos.mid(0, 20));
    apply("200 photos", photos);
    apply("with labels", photos + QStringList{"--labels"});
    const double decoding = medianMilliseconds(1, [&](int) {
        forEachOnOneCore(photos.size(), [&](std::size_t index) {
            readPhoto(photos.at(static_cast<int>(index)).toStdString());
        });
    });
    std::println("{:14} {:6.2f} s", "decoding alone", decoding / 1000);
    return 0;
}
