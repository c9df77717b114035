from engine.oracle import counts

import fourfold as ff


def test_one_record_reaches_the_working_gates_solve_and_check():
    report = counts((45, 5, 10, 40), require=["fdr<=10%", "fdr.high<0.2"])
    assert " ".join(report.fdr.working.split()) == (
        "false discovery rate = FP / (TP + FP) = 5 / (45 + 5) = 5/50 = 1/10 = 0.1 = 10%"
    )
    assert [gate.passed for gate in report.gates] == [True, False]
    assert ff.solve(predicted_positives=50, fdr="10%").counts == (45, 5, None, None)
    assert ff.check(total=100, positives=55, tn=40, fdr="0.100").tables == ((45, 5, 10, 40),)
    assert ff.check(total=100, precision="0.90", fdr="0.20").conflict == ("fdr", "precision")
