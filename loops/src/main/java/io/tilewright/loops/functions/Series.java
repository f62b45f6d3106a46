package io.tilewright.loops.functions;

import io.tilewright.loops.ir.Body;
import io.tilewright.loops.ir.Expr;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The fitted polynomials: their coefficients for floats and for doubles, from the constant term up. Where one type has
 * none, its function takes another way. The module's fit-series.py makes such fits.
 */
enum Series {
    /** e^(r/2), for |r| up to ln 2. */
    EXP_OF_HALF("1 0.5 0.124999985 0.020833151 0.002604267 2.6152143e-4 2.1593962e-5", """
            1.0 0.5 0.12500000000000033 0.020833333333333124 0.0026041666666570145 0.0002604166666700037
            2.170138898064001e-05 1.550099189256581e-06 9.688081829344777e-08 5.382321106965703e-09
            2.6983795751596223e-10 1.2222719071613911e-11"""),
    /** e^-r, for |r| up to half of ln 2. */
    EXP_OF_NEGATED("1 -0.9999997 0.49999145 -0.16667652 0.04189853 -0.008289425", """
            1.0 -1.0 0.5000000000000013 -0.166666666666665 0.04166666666651223 -0.008333333333440118
            0.0013888888947609607 -0.00019841269622484237 2.480148948312263e-05 -2.75574840676644e-06
            2.763140684963453e-07 -2.503212865866529e-08"""),
    /** e^-r likewise, for erfc, which needs it closer in floats. */
    CLOSER_EXP_OF_NEGATED(
            "1 -1 0.49999994 -0.16666521 0.041668274 -0.008368686 0.0013820136", EXP_OF_NEGATED.ofDoubles),
    /** (e^r - 1 - r) / r^2, for |r| up to half of ln 2. */
    GROWTH("0.5 0.166666657 0.0416664779 0.00833356474 0.00139336905 0.000197450106", """
            0.5 0.16666666666666677 0.04166666666666661 0.008333333333321466 0.0013888888888923827
            0.0001984126988646914 2.4801587237395492e-05 2.7557243915568752e-06 2.7557353116363175e-07
            2.5109126116563695e-08 2.0889391142814364e-09"""),
    /** (e^(2r) - 1) / r, for |r| up to a quarter of ln 2. */
    GROWTH_OF_TWICE("2 1.9999999 1.3333237 0.66667897 0.26772058 0.08877238", """
            2.0 2.0 1.3333333333333341 0.6666666666666657 0.2666666666662869 0.08888888888911255 0.02539682545468049
            0.00634920633276525 0.0014109308884779745 0.0002821872962778873 5.142349026963491e-05
            8.55628921708164e-06"""),
    /** (log(1 + f) - f) / f^2, for |f| up to 1/3. */
    LOG("-0.49999937 0.333332 -0.2500775 0.20011072 -0.1641703 0.13997169 -0.15383598 0.14020392", ""),
    /** (log m - u - u^3 / 12) / u^5 in u^2, where u = 2 (m - 1) / (m + 1), and m^2 is from 1/2 to 2. */
    LOG_BY_RATIO("0.0125000477 0.00223024166 0.000457412447", """
            0.012500000000000708 0.002232142857038634 0.0004340277836094212 8.877824361026306e-05
            1.8782666978573863e-05 4.045635251697328e-06 1.006856661352855e-06"""),
    /** sin(r) / r in r^2, for |r| up to pi / 4. */
    SINE("1 -0.16666648 0.008331754 -1.9463236e-4", """
            1.0 -0.1666666666666663 0.008333333333321888 -0.00019841269829418964 2.7557313565089617e-06
            -2.5050739223355875e-08 1.5895745085820855e-10"""),
    /** cos r in r^2, for |r| up to pi / 4. */
    COSINE("1 -0.5 0.041666634 -0.0013886796 2.437693e-5", """
            1.0 -0.5 0.04166666666666659 -0.0013888888888872318 2.4801587288437132e-05 -2.7557314069121513e-07
            2.087568684318414e-09 -1.1357850900493386e-11"""),
    /** sin(2 pi t) / t in t^2, for |t| up to 1/4. */
    SINE_OF_TURNS("6.28318501 -41.3416328 81.5999832 -76.5309677 39.4160538", ""),
    /** With the next, a ratio: for floats erf(x) / x in x^2, up to 3.9; for doubles -log(erfc x) / x, up to 6. */
    ERF_TOP("1.1283791 0.19486979 0.053305462 0.003945374 2.8697198e-4 1.9921108e-6", """
            1.1283791670955126 2.5351228760750133 2.69194536726923 1.7335763437968361 0.7303368396273601
            0.20309184110110542 0.03559568335744753 0.0034305755360060845 0.00012003540919025901"""),
    ERF_BOTTOM("1 0.50603104 0.11592305 0.015333873 0.0012022749 3.7595586e-5", """
            1.0 1.682504568561154 1.3453430662231223 0.6410233729431705 0.1917592747745723 0.03502771410695937
            0.0034281186069738028 0.00012005637181095505"""),
    /** For floats, with the next, the ratio e^(x^2) erfc x. For doubles, x + 4 times that, in x / (x + 4) - 1/2. */
    ERFC_TOP("1 1.2364581 0.7294829 0.22817695 0.032565106", """
            1.095995661000491 -1.9530974581617646 3.092834809060984 -4.326830650505582 5.29362540604204
            -5.568349991719429 4.8884169546638585 -3.3753668248845745 1.5646862290708454 -0.14385103574949257
            -0.4659735130865671 0.3621147878795586 -0.014895692644501786 -0.1545384486728709 0.0769623949735726
            0.04693843700157271 -0.055665396798104984 -0.011402950676221352 0.03276235746627919 0.005148816583539398
            -0.01472226856581552 -0.006003793622712859"""),
    ERFC_BOTTOM("1 2.3648376 2.3979084 1.3213955 0.40446013 0.057719428", "");

    /** From this many terms on, one chain of multiply-adds would leave the processor waiting. */
    private static final int LONG = 10;

    /** These first terms decide the rounding error, which is least by Horner's rule. */
    private static final int LEADING = 2;

    private final String ofFloats;
    private final String ofDoubles;

    Series(String ofFloats, String ofDoubles) {
        this.ofFloats = ofFloats;
        this.ofDoubles = ofDoubles;
    }

    /** Adds the steps for its value at x, and returns a variable of that name. */
    Expr at(Body body, String name, Expr x) {
        return sum(body, name, x, terms(x));
    }

    /** Likewise, for 2^shift times its value at -x. That changes no rounding and costs no step. */
    Expr atNegated(Body body, String name, Expr x, int shift) {
        double[] terms = terms(x);
        Arrays.setAll(terms, power -> Math.scalb(power % 2 == 0 ? terms[power] : -terms[power], shift));
        return sum(body, name, x, terms);
    }

    private double[] terms(Expr x) {
        return Arrays.stream(Precision.of(x)
                        .choose(ofFloats, ofDoubles)
                        .replace('\n', ' ')
                        .split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static Expr sum(Body body, String name, Expr x, double[] terms) {
        if (terms.length < LONG) {
            return body.polynomial(name, x, terms);
        }
        Expr square = body.let("square", x.mul(x));
        Expr even = body.polynomial("even", square, everyOther(terms, LEADING));
        Expr odd = body.polynomial("odd", square, everyOther(terms, LEADING + 1));
        Expr sum = odd.fma(x, even);
        for (int power = LEADING - 1; power >= 0; power--) {
            sum = sum.fma(x, x.constant(terms[power]));
        }
        return body.let(name, sum);
    }

    private static double[] everyOther(double[] terms, int first) {
        return IntStream.iterate(first, power -> power < terms.length, power -> power + 2)
                .mapToDouble(power -> terms[power])
                .toArray();
    }
}
