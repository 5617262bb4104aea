#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/tools/tool_box.h"
#include "ui/widgets/text.h"

#include <QAbstractButton>
#include <QAction>
#include <QDir>
#include <QFile>
#include <QFileDialog>
#include <QMessageBox>
#include <QPointF>
#include <QString>
#include <QTest>
#include <random>

using namespace swarmseg;
using namespace swarmseg::test;

/// Random actions in quick succession, from the empty window on, on every page, and with closing among them.
/// Most telling under the sanitizers.
class StormTest : public QObject {
    Q_OBJECT

    static void chooseFile(WindowDriver& ui, const QString& action, const QString& file)
    {
        if (ui.find<QAction>(action).isEnabled()) {
            ui.choose(action);
            ui.answerFileDialog(file);
        }
    }

    /// Its window stays open, and follows whatever happens next.
    static void watch(WindowDriver& ui, const QString& command)
    {
        ui.choose("watch");
        if (ui.window().findChild<QAction*>(command) != nullptr) {
            ui.choose(command);
        }
        ui.window().activateWindow();
    }

    static void clickIfShown(WindowDriver& ui, const QString& button)
    {
        if (ui.find<QWidget>(button).isVisible()) {
            ui.click(button);
        }
    }

    /// The names of all that is on offer below that object, so that a new command or tool is never missed.
    static QStringList enabledActionsOf(const QObject& owner)
    {
        QStringList names;
        for (const QAction* action : owner.findChildren<QAction*>()) {
            const QString name = action->objectName();
            if (action->isEnabled() && !name.isEmpty() && !name.startsWith("_q") && name != "quit") {
                names.append(name);
            }
        }
        return names;
    }

    static void dismissDialogs(WindowDriver& ui)
    {
        for (QDialog* dialog : ui.window().findChildren<QDialog*>(Qt::FindDirectChildrenOnly)) {
            if (dialog->isModal()) {
                dialog->reject();
            }
        }
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// A drag for most tools, and the corners of a polygon for the rest.
    static void useTool(WindowDriver& ui, const std::function<QPointF()>& anywhere)
    {
        ui.drag(anywhere(), anywhere());
        dismissDialogs(ui);
        for (int corner = 0; corner < 3 && !ui.panes().shownPanes().empty(); ++corner) {
            const QPointF place = anywhere();
            const QPoint at = ui.at(place.x(), place.y());
            corner < 2 ? QTest::mouseClick(&ui.canvas(0), Qt::LeftButton, {}, at)
                       : QTest::mouseDClick(&ui.canvas(0), Qt::LeftButton, {}, at);
            dismissDialogs(ui);
        }
    }

private Q_SLOTS:
    void survives_data()
    {
        QTest::addColumn<int>("seed");
        for (const int seed : {1, 2, 3, 4}) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void survives()
    {
        QFETCH(const int, seed);
        std::mt19937 random(seed);
        const auto anyOf = [&](const QStringList& items) {
            return items[static_cast<int>(random() % items.size())];
        };
        const QStringList files{formatFile("ref_rgb.png"),
                                formatFile("ref_rgba_soft.png"),
                                formatFile("edge_1x1.png"),
                                sourceFile("tests/data/instruments/five_bands_alpha.tif"),
                                sourceFile("tests/data/instruments/stack_imagej.tif"),
                                formatFile("damaged_half.jpg"),
                                formatFile("edge_fully_transparent.png"),
                                sourceFile("sample_images/coffee.png"),
                                sourceFile("datasets/iris.csv")};
        // Those that change most, which come up more often than the rest.
        const QStringList commands{
            "run",         "compare",       "stop",           "cancel",       "keep-run",
            "remove-run",  "next-run",      "wipe",           "enlarge-run",  "original",
            "difference",  "one-class",     "outlines",       "distinct",     "zoom-in",
            "fit",         "compare-bat",   "copy-picture",   "copy-plot",    "copy-command",
            "hide",        "merge",         "undo",           "redo",         "reset-class",
            "unpin",       "whole-photo",   "exclude-area",   "remove-area",  "regions",
            "clusters",    "next-photo",    "previous-photo", "remove-photo", "remove-strokes",
            "hide-panels", "plots",         "select",         "select",       "add-object",
            "invert",      "delete-object", "cluster-within", "copy-object",  "copy-matte",
            "teach",       "teach",         "doubt",          "count",        "count"};
        WindowDriver ui;
        QDir().mkpath(ui.scratch("study"));
        const QString project = ui.scratch("storm.swarmseg");
        const auto useAnyTool = [&] {
            if (!ui.panes().shownPanes().empty()) {
                ui.choose(anyOf(enabledActionsOf(ui.find<ToolBox>()) << "hand"));
                useTool(ui, [&] {
                    return QPointF(static_cast<int>(random() % 180) - 10,
                                   static_cast<int>(random() % 120) - 10);
                });
            }
        };
        const auto giveAnyCommand = [&] {
            ui.choose(anyOf(enabledActionsOf(ui.window())));
            dismissDialogs(ui);
        };
        const std::vector<std::function<void()>> actions{
            [&] {
                ui.window().open(QFile::exists(project) && random() % 4 == 0 ? project : anyOf(files));
                if (ui.window().findChild<QMessageBox*>() != nullptr) {
                    ui.answer(QMessageBox::Discard);
                }
            },
            [&] { chooseFile(ui, "save-as", project); },
            [&] {
                if (ui.project().photo() != nullptr) {
                    ui.drop({anyOf(files), anyOf(files)});
                }
            },

            [&] {
                chooseFile(
                    ui, "open-recipe",
                    sourceFile("tests/data/released/0.1.0/" + anyOf({"edited.json", "position.json"})));
            },
            [&] { ui.showPage(static_cast<int>(random() % 4) % 3); },
            [&] {
                ui.type("batch-photos", anyOf({"", sourceFile("tests/data/released/0.1.0/photos")}));
                ui.type("batch-output", ui.scratch("results"));
                ui.type("batch-recipe", anyOf({"", sourceFile("tests/data/released/0.1.0/plain.json")}));
                ui.click("start-batch");
            },
            [&] {
                ui.showPage(2);
                ui.click(anyOf({"start-study", "cancel-study"}));
                if (ui.window().findChild<QFileDialog*>() != nullptr) {
                    ui.answerFileDialog(ui.scratch("study"));
                }
            },
            [&] { ui.restart(); },
            [&] { watch(ui, anyOf({"play", "step-back", "step-forward"})); },
            [&] { clickIfShown(ui, anyOf({"larger-k", "switch-polish"})); },
            [&] {
                if (ui.find<QAction>("teach").isChecked()) {
                    QTest::mouseClick(&ui.find<QAbstractButton>(anyOf({"teach-start", "teach-next"})),
                                      Qt::LeftButton);
                }
            },
            [&] { ui.type("k", anyOf({"1", "2", "5", "20"})); },
            [&] {
                ui.click(anyOf(
                    {"auto", "choose-k", "more", "fixed-centres", "bands", "reset-bands", "auto-position"}));
            },
            [&] {
                ui.type(anyOf({"detail", "smooth", "min-region", "page-number", "range-low", "grow",
                               "feather", "limit-low", "split", "diameter"}),
                        anyOf({"0", "3", "90"}));
            },
            [&] { ui.pick("features", anyOf({"Colour", "Chroma", "Grey", "Texture"})); },
            [&] { ui.type("budget", anyOf({"1", "60", "100000000"})); },
            [&] { ui.pick("algorithm", algorithms()[random() % algorithms().size()].title.c_str()); },
            [&] {
                if (!ui.panes().shownPanes().empty()) {
                    QTest::mouseClick(&ui.canvas(random() % ui.panes().shownPanes().size()), Qt::LeftButton,
                                      random() % 2 == 0 ? Qt::ShiftModifier : Qt::NoModifier);
                }
            },
            [&] {
                chooseFile(ui,
                           anyOf({"export-picture", "export-sheet", "export-object", "export-figure",
                                  "export-object-labels"}),
                           ui.scratch("out.png"));
            }};
        for (int step = 1; step <= 240; ++step) {
            if (ui.window().document().input() == nullptr && random() % 4 == 0) {
                actions.front()(); // Or it would stay empty for most of the time.
            }
            const std::array<std::function<void()>, 6> choices{useAnyTool,
                                                               giveAnyCommand,
                                                               [&] { ui.choose(anyOf(commands)); },
                                                               actions[random() % actions.size()],
                                                               actions[random() % actions.size()],
                                                               actions[random() % actions.size()]};
            choices.at(random() % choices.size())();
            QTest::qWait(static_cast<int>(random() % 12));
        }
        ui.restart();
        ui.window().document().change(
            {}, [](Project& edited) { edited.settings = {Clusters{.k = 6, .budget = 30}}; });
        ui.window().document().open(toPath(files.front()));
        QVERIFY(ui.settle());
        for (const Contender& contender : ui.runs().comparison().contenders) {
            QCOMPARE(contender.run->partition.k(), 6);
            QCOMPARE(contender.run->partition.size(), 157 * 101);
        }
        QVERIFY(ui.runs().size() > 0);
    }
};

QTEST_MAIN(StormTest)
#include "storm_test.moc"
